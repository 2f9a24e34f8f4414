/**
 * The fields that a new table and a change of table have in common.
 * @import {Description, Rules} from "../types.js"
 *
 * @typedef {object} Choices
 * @property {string} game
 * @property {Rules} rules
 * @property {number} to
 * @property {boolean} hints
 * @property {number} clock
 * @property {boolean} stand_ins
 *
 * @typedef {(changes: Partial<Choices>) => void} Change
 */
import { h } from "../dom.js";
import { t } from "../texts.js";
import { choiceField, numberField, switchField } from "./fields.js";
import { lastRules, presetField, ruleFields } from "./house-rules.js";

const MATCHES = [1, 2, 3, 5, 10];
const CLOCKS = [0, 15, 30, 60, 120];

/**
 * @param {Description[]} games
 * @param {{game: string}} choices
 */
export function described(games, { game }) {
  return /** @type {Description} */ (games.find(({ name }) => name === game));
}

/**
 * The usual values, and one that was chosen elsewhere, such as in the terminal.
 * @param {number[]} values
 * @param {number} chosen
 */
function including(values, chosen) {
  return [...new Set([...values, chosen])].sort((a, b) => a - b);
}

/**
 * House rules can make room for more players; the server says so if they don't.
 * @param {Description[]} games
 * @param {Choices} choices
 */
export function seatRange(games, choices) {
  const game = described(games, choices);
  const unusual = Object.entries(choices.rules).some(
    ([name, it]) => game.rules[name]?.default !== it,
  );
  const most = Math.max(...(unusual ? games : [game]).map((each) => each.max_players));
  return { least: game.min_players, most };
}

/**
 * @param {Description[]} games
 * @param {Choices} choices
 * @param {Change} change
 */
export function gameFields(games, choices, change) {
  const { game, rules } = choices;
  const names = games.map(({ name }) => name);
  /** @param {string} name */
  const choose = (name) =>
    change({ game: name, rules: lastRules(described(games, { game: name })) });
  return [
    choiceField(t("web.setup.game"), names, game, choose, (name) => t(`game.${name}`)),
    presetField(described(games, choices), rules, (chosen) => change({ rules: chosen })),
  ];
}

/**
 * @param {Description[]} games
 * @param {Choices} choices
 * @param {Change} change
 */
export function matchFields(games, choices, change) {
  const { to, hints, rules } = choices;
  return [
    choiceField(t("web.setup.match"), including(MATCHES, to), to, (wins) => change({ to: wins })),
    switchField(t("web.setup.hints"), hints, (on) => change({ hints: on })),
    ruleFields(described(games, choices), rules, (chosen) => change({ rules: chosen })),
  ];
}

/**
 * @param {Choices} choices
 * @param {Change} change
 */
export function paceFields({ clock, stand_ins: standIns }, change) {
  /** @param {number} count */
  const nameOf = (count) => (count ? t("web.clock.seconds", { count }) : t("web.clock.none"));
  return h(
    "details",
    { key: "pace" },
    h("summary", {}, t("web.setup.pace")),
    numberField(
      t("web.setup.clock"),
      including(CLOCKS, clock),
      clock,
      (it) => change({ clock: it }),
      nameOf,
    ),
    switchField(t("web.setup.stand-ins"), standIns, (on) => change({ stand_ins: on })),
    h("p.aside", {}, t("web.setup.stand-ins-note")),
  );
}
