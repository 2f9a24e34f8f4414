/** @typedef {{text: string, ruling?: boolean, cards?: string}} Item */
import { spread } from "../cards.js";
import { h } from "../dom.js";
import { t, texts } from "../texts.js";
import { openDialog } from "./dialog.js";

/**
 * @param {string} game
 * @param {Record<string, number | boolean>} [rules] The house rules of the table on show.
 */
export function openRules(game, rules = {}) {
  openDialog(() => {
    /** @type {{title: string, items: Item[]}[]} */
    const sections = texts[`rules.${game}`];
    const here = Object.entries(rules).map((rule) => h("li", {}, houseRule(rule)));
    const body = h(
      "div.rules",
      {},
      h("p.lead", {}, t(`tagline.${game}`)),
      sections.map(({ title, items }) => [h("h3", {}, title), items.map(paragraph)]),
      here.length > 0 && [h("h3", {}, t("web.rules.here")), h("ul", {}, here)],
      h("p.tip", {}, t("rules.ruling-note")),
    );
    return { title: t(`game.${game}`), body };
  });
}

/** @param {[string, number | boolean]} entry A house rule and its value. */
export function houseRule([rule, value]) {
  if (typeof value === "number") return t("web.rule.number", { rule, value });
  return t(value ? "web.rule.on" : "web.rule.off", { rule });
}

/** @param {Item} item */
function paragraph({ text, ruling, cards }) {
  const groups = cards?.split("|").map((group) => spread(group.trim().split(/\s+/)));
  return h(
    "div.rule",
    {},
    h("p", {}, ruling && [h("span.tag", {}, t("rules.ruling")), " "], text),
    groups && h("div.example", {}, groups),
  );
}
