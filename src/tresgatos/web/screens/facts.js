/**
 * A table's settings in words.
 * @import {TableState} from "../types.js"
 * @import {TableScreen} from "./table.js"
 */
import { changedRule, houseRule, openRules } from "../dialogs/rules.js";
import { h } from "../dom.js";
import { helpedFew } from "../scene/people.js";
import { t } from "../texts.js";

/**
 * Every setting by a name of its own, with its words and whether it is as at a new table.
 * @param {TableState} state
 * @returns {{name: string, text: string, plain?: boolean}[]}
 */
export function factsOf(state) {
  const {
    game,
    to,
    rules,
    changed_rules: changed,
    clock,
    stand_ins: standIns,
    kept,
    locked,
  } = state;
  return [
    { name: "game", text: t(`game.${game}`) },
    { name: "to", text: t("web.match.to", { count: to }) },
    { name: "hints", text: whoHasHints(state) ?? t("web.hints.off") },
    {
      name: "clock",
      text: t(clock ? "web.clock.on" : "web.clock.off", { count: clock }),
      plain: !clock,
    },
    {
      name: "stand-ins",
      text: t(standIns ? "web.stand-in.on" : "web.stand-in.off"),
      plain: standIns,
    },
    { name: "kept", text: t(kept ? "web.keep.on" : "web.keep.off"), plain: !kept },
    { name: "locked", text: t(locked ? "web.lock.on" : "web.lock.off"), plain: !locked },
    ...Object.entries(rules).map(([name, value]) => ({
      name,
      text: (name in changed ? changedRule : houseRule)([name, value]),
      plain: !(name in changed),
    })),
  ];
}

/**
 * Null if nobody has.
 * @param {TableState} state
 */
export function whoHasHints(state) {
  const names = helpedFew(state).map(({ name }) => name);
  if (names.length) return t("web.hints.for", { names });
  return state.hints && state.people.every(({ bot, hints }) => bot || hints)
    ? t("web.hints.on")
    : null;
}

/**
 * The rules that differ from the printed ones, for as long as the table plays by them.
 * @param {TableState} state
 */
export function ruleStrip({ game, changed_rules: changed }) {
  const names = Object.entries(changed).map(changedRule);
  const props = { onclick: () => openRules(game, changed), "aria-haspopup": "dialog" };
  return names.length > 0 && h("button.house-rules", props, names.join(" · "));
}

/** @param {TableScreen} table */
export function factList({ state, news }) {
  const shown = factsOf(state).filter(({ name, plain }) => !plain || news.changed.has(name));
  return h(
    "ul.facts",
    {},
    shown.map(({ name, text }) =>
      h("li", { key: name, class: { changed: news.changed.has(name) } }, text),
    ),
  );
}
