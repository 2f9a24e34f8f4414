/** Pictures of cards and players. */
import { cardBack, cardFace, catFace } from "./deck/deck.js";
import { h } from "./dom.js";
import { cardNames, t } from "./texts.js";

/**
 * @param {string} card
 * @param {import("./dom.js").Props} [props]
 */
export function face(card, props = {}) {
  const index = t(`index.${card[0]}`);
  return h("span.face", { key: card + index, art: () => cardFace(card, index), ...props });
}

/**
 * A card of the round on show. It is followed as it moves, so it may stand only once on a page.
 * @param {string} card
 * @param {Record<string, string | number>} [vars]
 */
export function liveFace(card, vars = {}) {
  return face(card, { "data-card": card, vars });
}

/** @param {import("./dom.js").Props} [props] */
export function back(props = {}) {
  return h("span.face", { art: cardBack, ...props });
}

/**
 * Cards side by side, to look at.
 * @param {string[]} cards
 * @param {(card: string) => import("./dom.js").Sketch} [draw]
 */
export function spread(cards, draw = face) {
  const props = { role: "img", "aria-label": cardNames(cards), vars: { count: cards.length } };
  return h(
    "span.spread",
    props,
    cards.map((card) => draw(card)),
  );
}

/** @param {{id: number}} person */
export function avatar({ id }) {
  return h("span.avatar", { key: id, art: () => catFace(id) });
}
