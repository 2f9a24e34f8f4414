/**
 * A tutorial's crib sheet: cards, with what they mean.
 * @typedef {{game: string, chart: {label: string, cards: string}[]}} Charted
 */
import { spread } from "../cards.js";
import { h } from "../dom.js";
import { t } from "../texts.js";

/** @param {Charted} tutorial */
export function cribSheet({ game, chart: rows }) {
  const groups = rows.map(({ cards }) => cards.split(" "));
  const widest = Math.max(...groups.map((cards) => cards.length));
  const body = h(
    "ol.chart",
    { vars: { widest }, class: { long: rows.length > 5 } },
    rows.map(({ label }, row) => h("li", {}, h("span", {}, t(label)), spread(groups[row] ?? []))),
  );
  return { title: t(`learn.${game}.chart.title`), body };
}
