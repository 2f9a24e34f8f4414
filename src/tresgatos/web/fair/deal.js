/**
 * Repeats a round's shuffles from its seed, as shuffle.py does them.
 * @import {GameEvent} from "../types.js"
 */
import { ROUTES, pileAfter } from "../card-routes.js";
import { sha256, shake256 } from "./hashes.js";

/**
 * @param {string[]} cards
 * @param {string} seed
 * @param {number} number 0 for the deal, then 1, 2, … for each reshuffle.
 */
export function shuffled(cards, seed, number) {
  const keys = new DataView(shake256(`${seed}/${number}`, 8 * cards.length).buffer);
  const keyed = cards.map((card, place) => ({ card, key: keys.getBigUint64(8 * place) }));
  return keyed.sort((a, b) => Number(a.key - b.key)).map(({ card }) => card);
}

/**
 * Compare each card that this player saw leave the stock with the one that the seed puts there.
 * @param {{seed: string, cut: number}} record
 * @param {string} ranks
 * @param {GameEvent[]} events
 */
export function checkDeal({ seed, cut }, ranks, events) {
  const order = shuffled(
    [..."CDHS"].flatMap((suit) => [...ranks].map((rank) => rank + suit)),
    seed,
    0,
  );
  const deck = [...order.slice(cut), ...order.slice(0, cut)];
  let stock = [...deck];
  let [seen, wrong, shuffles] = [0, 0, 0];
  /** @type {string[]} */
  let pile = [];
  /** @type {(cards: string[], due: string[]) => void} */
  const compare = (cards, due) => {
    seen += cards.length;
    wrong += cards.filter((card) => !due.includes(card)).length;
  };

  // Hands are told in the order that they were dealt, a card at a time round the table.
  const hands = events.filter(({ kind }) => kind === "dealt");
  const dealt = stock.splice(
    0,
    hands.reduce((sum, { count }) => sum + count, 0),
  );
  hands.forEach(({ cards }, place) =>
    compare(
      cards,
      dealt.filter((_, n) => n % hands.length === place),
    ),
  );
  for (const event of events.filter((each) => !hands.includes(each))) {
    const { kind, cards, count } = event;
    if (ROUTES[kind]?.from === "stock") compare(cards, stock.splice(0, count));
    if (kind === "reshuffled") stock = shuffled(pile.slice(0, -1), seed, ++shuffles);
    pile = pileAfter(pile, event);
  }
  return { commitment: sha256(`commit/${seed}`), deck, seen, wrong };
}
