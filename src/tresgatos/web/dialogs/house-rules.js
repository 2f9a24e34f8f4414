/**
 * Choosing house rules: by a preset, as this family last did, or one by one.
 * @import {Description, Rules} from "../types.js"
 */
import { h } from "../dom.js";
import { changeSettings, settings } from "../storage.js";
import { t } from "../texts.js";
import { choiceField, numberField, range, switchField } from "./fields.js";
import { changedRule } from "./rules.js";

const OURS = "web.setup.ours";

/**
 * Every one of a game's rules. What is missing, or was stored by another release and no longer
 * fits, is as printed.
 * @param {Description} game
 * @param {Rules | undefined} some
 * @returns {Rules}
 */
function whole(game, some) {
  const rules = Object.entries(game.rules).map(
    ([name, { default: usual, least = 0, most = 1 }]) => {
      const value = some?.[name];
      const fits = typeof value === typeof usual && range(least, most).includes(Number(value));
      return [name, fits ? value : usual];
    },
  );
  return Object.fromEntries(rules);
}

/**
 * @param {Description} game
 * @param {Rules} rules
 */
function presetWith(game, rules) {
  const wanted = JSON.stringify(whole(game, rules));
  return game.presets.find((preset) => JSON.stringify(whole(game, preset.rules)) === wanted);
}

/**
 * The rules that were last chosen for a game on this device.
 * @param {Description} game
 */
export function lastRules(game) {
  return whole(game, settings().rules?.[game.name]?.last);
}

/**
 * @param {Description} game
 * @param {Rules} last
 */
export function rememberRules(game, last) {
  const { rules } = settings();
  const own = presetWith(game, last) ? rules?.[game.name]?.own : last;
  changeSettings({ rules: { ...rules, [game.name]: { last, own } } });
}

/**
 * @param {Description} game
 * @param {Rules} rules
 * @param {(rules: Rules) => void} change
 */
export function presetField(game, rules, change) {
  const chosen = presetWith(game, rules);
  const own = chosen ? settings().rules?.[game.name]?.own : rules;
  const keys = [...game.presets.map(({ key }) => key), ...(own ? [OURS] : [])];
  if (keys.length < 2) return null;
  /** @param {string} wanted */
  const presetAt = (wanted) => game.presets.find(({ key }) => key === wanted);
  /** @param {string} key */
  const choose = (key) => change(whole(game, presetAt(key)?.rules ?? own));
  /** @param {string} key */
  function nameOf(key) {
    const count = presetAt(key)?.minutes;
    return [t(key), " ", count && h("small", {}, t("web.setup.minutes", { count }))];
  }
  const changed = Object.entries(rules)
    .filter(([name, value]) => game.rules[name]?.default !== value)
    .map(changedRule);
  const summary = changed.join(" · ") || t("web.setup.as-printed");
  return h(
    "div.presets",
    { class: { many: keys.length > 4 } },
    choiceField(t("web.setup.preset"), keys, chosen?.key ?? OURS, choose, nameOf),
    h("p.aside", { role: "status" }, h("strong", {}, summary)),
    h("p.aside", {}, t("web.setup.minutes-note")),
  );
}

/**
 * @param {Description} game
 * @param {Rules} rules
 * @param {(rules: Rules) => void} change
 */
export function ruleFields(game, rules, change) {
  const described = Object.entries(game.rules);
  const fields = described.map(([name, { least = 0, most = 0, needs }]) => {
    const value = rules[name] ?? false;
    const label = t(`house-rule.${name}`);
    if (typeof value === "number")
      return numberField(label, range(least, most), value, (it) =>
        change({ ...rules, [name]: it }),
      );
    // A switch turns on what it needs, and turns off what needs it.
    const along = described.filter(([other, rule]) =>
      value ? rule.needs === name : other === needs,
    );
    const flipped = [name, ...along.map(([other]) => other)].map((each) => [each, !value]);
    return switchField(label, value, () => change({ ...rules, ...Object.fromEntries(flipped) }));
  });
  const title = h("summary", {}, t("web.rules.house"));
  return fields.length > 0 && h("details", { key: "rules" }, title, fields);
}
