/**
 * The events that move cards.
 * @import {GameEvent} from "./types.js"
 * @typedef {"stock" | "seat" | "pile" | "table"} End On the table is face up, but not discarded.
 */

/** @type {Record<string, {from: End, to: End, opening?: boolean} | undefined>} */
export const ROUTES = {
  dealt: { from: "stock", to: "seat", opening: true },
  turned: { from: "stock", to: "pile", opening: true },
  community: { from: "stock", to: "table", opening: true },
  drew: { from: "stock", to: "seat" },
  "drew-penalty": { from: "stock", to: "seat" },
  took: { from: "pile", to: "seat" },
  played: { from: "seat", to: "pile" },
  discarded: { from: "seat", to: "pile" },
  announced: { from: "seat", to: "table" },
  revealed: { from: "seat", to: "table" },
  exchanged: { from: "seat", to: "stock" },
  reshuffled: { from: "pile", to: "stock" },
};

/**
 * The discard pile after an event, oldest card first.
 * @param {string[]} pile
 * @param {GameEvent} event
 */
export function pileAfter(pile, { kind, cards }) {
  const { from, to } = ROUTES[kind] ?? {};
  if (to === "pile") return [...pile, ...cards];
  if (from !== "pile") return pile;
  return to === "stock" ? pile.slice(-1) : pile.slice(0, -1);
}
