/**
 * The stock and the discard pile.
 * @import {Child} from "../dom.js"
 * @import {View} from "../types.js"
 * @import {Scene} from "./scene.js"
 */
import { pileAfter } from "../card-routes.js";
import { back, liveFace } from "../cards.js";
import { h } from "../dom.js";
import { phrase, spoken, t } from "../texts.js";

const SHOWING = 3;

/**
 * @param {Scene} scene
 * @param {View} view
 * @param {string} [label] What drawing is called just now.
 */
export function stock(scene, view, label = t("web.move.draw")) {
  const count = t("web.read.stock", { count: view.stock });
  return h(
    "button.pile",
    { key: "stock", ...scene.sends("draw"), "aria-keyshortcuts": "D" },
    h(
      "span.stack",
      { "data-spot": "stock", class: { thick: view.stock > 2 } },
      view.stock > 0 && back(),
    ),
    h("span.pile-label", {}, label),
    h("span.count", { role: "img", "aria-label": count }, view.stock),
  );
}

/**
 * The discards, as a picture.
 * @param {View} view
 * @param {Child} [badge]
 */
export function discards(view, badge) {
  const label = view.top ? spoken(phrase("web.read.top", { card: view.top })) : t("web.pile.empty");
  const faces = discardsOf(view)
    .slice(-SHOWING)
    .map((card) => liveFace(card, { tilt: tiltOf(card) }));
  return [h("span.stack", { "data-spot": "pile", role: "img", "aria-label": label }, faces), badge];
}

/**
 * The discard pile, oldest first, as the events tell it.
 * @param {View} view
 */
function discardsOf({ events, top }) {
  const pile = events.reduce(pileAfter, []);
  return top ? [...pile.slice(0, -1), top] : [];
}

/**
 * A card lands a little askew, and always the same way.
 * @param {string} card
 */
function tiltOf(card) {
  return `${((card.charCodeAt(0) * 7 + card.charCodeAt(1) * 3) % 19) - 9}deg`;
}
