/**
 * A table's settings in words.
 * @import {Description, TableState} from "../types.js"
 * @import {TableScreen} from "./table.js"
 */
import { houseRule } from "../dialogs/rules.js";
import { h } from "../dom.js";
import { t } from "../texts.js";

/**
 * Every setting by a name of its own, with its words and whether it is as at a new table.
 * @param {TableState} state
 * @param {Description} [usual]
 * @returns {{name: string, text: string, plain?: boolean}[]}
 */
export function factsOf(
  { game, to, hints, rules, clock, stand_ins: standIns, kept, locked },
  usual,
) {
  return [
    { name: "game", text: t(`game.${game}`) },
    { name: "to", text: t("web.match.to", { count: to }) },
    { name: "hints", text: t(hints ? "web.hints.on" : "web.hints.off") },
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
      text: houseRule([name, value]),
      plain: !usual || usual.rules[name]?.default === value,
    })),
  ];
}

/** @param {TableScreen} table */
export function factList({ state, description, news }) {
  const shown = factsOf(state, description).filter(
    ({ name, plain }) => !plain || news.changed.has(name),
  );
  return h(
    "ul.facts",
    {},
    shown.map(({ name, text }) =>
      h("li", { key: name, class: { changed: news.changed.has(name) } }, text),
    ),
  );
}
