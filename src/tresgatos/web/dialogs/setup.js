/** @import {Catalogue, Description, Phrase} from "../types.js" */
import { h } from "../dom.js";
import { reasonOf } from "../net/api.js";
import { newTable } from "../net/new-table.js";
import { changeSettings, settings } from "../storage.js";
import { t } from "../texts.js";
import { openDialog, redrawDialog } from "./dialog.js";
import {
  choiceField,
  numberField,
  problem,
  range,
  submits,
  switchField,
  textField,
} from "./fields.js";

const MATCHES = [1, 2, 3, 5, 10];

/**
 * The form for a table of one's own.
 * @param {Catalogue} catalogue
 * @param {boolean} shared Whether everyone plays on this device.
 */
export function openSetup({ games, levels }, shared) {
  const first = /** @type {Description} */ (games[0]);
  const form = {
    game: first,
    players: shared ? first.min_players : first.default_players,
    bots: 0,
    level: settings().level,
    to: 1,
    hints: true,
    /** @type {Record<string, number | boolean>} */
    rules: {},
    /** @type {Phrase | null} */
    refusal: null,
  };
  const names = [settings().name];
  let sending = false;

  // House rules can make room for more players; the server says so if they don't.
  const mostPlayers = () =>
    Math.max(
      ...(Object.keys(form.rules).length ? games : [form.game]).map((game) => game.max_players),
    );
  const humansHere = () => range(0, shared ? form.players - form.bots - 1 : 0);

  /** @param {Partial<typeof form>} changes */
  function change(changes) {
    Object.assign(form, { refusal: null }, changes);
    form.players = Math.min(form.players, mostPlayers());
    form.bots = Math.min(form.bots, form.players - 1);
    redrawDialog();
  }

  async function submit() {
    if (sending) return;
    sending = true;
    const { game, players, rules, to, hints, bots, level } = form;
    const everyone = humansHere().map((place) => names[place] ?? "");
    try {
      await newTable({ game: game.name, players, rules, to, hints }, everyone, bots, level);
      changeSettings({ name: names[0] });
    } catch (error) {
      change({ refusal: reasonOf(error) });
    }
    sending = false;
  }

  /** @param {number} place */
  function nameField(place) {
    const label = shared ? t("web.setup.name-of", { number: place + 1 }) : t("web.name");
    const props = { maxlength: 24, autocomplete: place ? "off" : "nickname" };
    return textField(label, names[place] ?? "", (name) => (names[place] = name), props);
  }

  /** @param {[string, Description["rules"][string]]} entry */
  function ruleField([name, { default: usual, least = 0, most = 0 }]) {
    const value = form.rules[name] ?? usual;
    const label = t(`house-rule.${name}`);
    /** @param {number | boolean} chosen */
    const set = (chosen) => change({ rules: { ...form.rules, [name]: chosen } });
    return typeof value === "boolean"
      ? switchField(label, value, set)
      : numberField(label, range(least, most), value, set);
  }

  function body() {
    const { game, players, bots, level, to, hints } = form;
    /** @param {string} name */
    const chooseGame = (name) =>
      change({ game: games.find((each) => each.name === name), rules: {} });
    const rules = Object.entries(game.rules).map(ruleField);
    return h(
      "form.form",
      submits(submit),
      !shared && nameField(0),
      choiceField(
        t("web.setup.game"),
        games.map(({ name }) => name),
        game.name,
        chooseGame,
        (name) => t(`game.${name}`),
      ),
      choiceField(t("web.setup.seats"), range(game.min_players, mostPlayers()), players, (count) =>
        change({ players: count }),
      ),
      choiceField(t("web.setup.bots"), range(0, players - 1), bots, (count) =>
        change({ bots: count }),
      ),
      bots > 0 &&
        choiceField(
          t("web.setup.level"),
          levels,
          level,
          (each) => change({ level: each }),
          (each) => t(`level.${each}`),
        ),
      shared && h("div.names", {}, humansHere().map(nameField)),
      choiceField(t("web.setup.match"), MATCHES, to, (wins) => change({ to: wins })),
      switchField(t("web.setup.hints"), hints, (on) => change({ hints: on })),
      rules.length > 0 && h("details", {}, h("summary", {}, t("web.rules.house")), rules),
      problem(form.refusal),
      h(
        "button.button.primary",
        { type: "submit" },
        t(shared ? "web.lobby.start" : "web.setup.open"),
      ),
    );
  }

  openDialog(() => ({
    title: t(shared ? "web.home.one-device" : "web.home.friends"),
    body: body(),
  }));
}
