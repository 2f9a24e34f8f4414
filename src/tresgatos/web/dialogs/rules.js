/**
 * @import {Rules} from "../types.js"
 * @typedef {Record<string, Item[]>} ByRule
 * @typedef {{text: string, ruling?: boolean, cards?: string, instead?: ByRule, also?: ByRule}} Item
 */
import { spread } from "../cards.js";
import { h } from "../dom.js";
import { t, texts } from "../texts.js";
import { openDialog } from "./dialog.js";

/**
 * @param {string} game
 * @param {Rules} [changed] The house rules that differ at the table on show.
 */
export function openRules(game, changed = {}) {
  openDialog(() => {
    const here = Object.entries(changed).map((rule) => h("li", {}, houseRule(rule)));
    const body = h(
      "div.rules",
      {},
      h("p.lead", {}, t(`tagline.${game}`)),
      here.length > 0 && h("div.tip", {}, h("h3", {}, t("web.rules.here")), h("ul", {}, here)),
      rulesPage(game, changed).map(({ title, items }) => [
        h("h3", {}, title),
        items.map(paragraph),
      ]),
      h("p.tip", {}, t("rules.ruling-note")),
    );
    return { title: t(`game.${game}`), body };
  });
}

/**
 * A game's rules as sections, as `rules_page` in locales/__init__.py makes them.
 * @param {string} game
 * @param {Rules} changed
 */
export function rulesPage(game, changed) {
  /** @type {{title: string, items: Item[]}[]} */
  const sections = texts[`rules.${game}`];
  return sections
    .map(({ title, items }) => ({ title, items: asPlayed(items, changed) }))
    .filter(({ items }) => items.length);
}

/**
 * @param {Item[]} items
 * @param {Rules} changed
 * @returns {Item[]}
 */
function asPlayed(items, changed) {
  /** @param {ByRule} byRule */
  const inForce = (byRule) =>
    Object.entries(byRule)
      .filter(([rule]) => rule in changed)
      .map(([, others]) => asPlayed(others, changed));
  return items.flatMap(({ instead = {}, also = {}, ...item }) => {
    const text = item.text.replace(/\{(\w+)\}/g, (_, rule) => String(changed[rule]));
    return [inForce(instead)[0] ?? { ...item, text }, ...inForce(also)].flat();
  });
}

/** @param {[string, number | boolean]} entry A house rule and its value. */
export function houseRule([rule, value]) {
  if (typeof value === "number") return t("web.rule.number", { rule, value });
  return t(value ? "web.rule.on" : "web.rule.off", { rule });
}

/** @param {[string, number | boolean]} entry A house rule that differs from the printed one. */
export function changedRule([rule, value]) {
  const brief = `web.changed.${rule}`;
  return brief in texts ? t(brief, { count: value }) : houseRule([rule, value]);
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
