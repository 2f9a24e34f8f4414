/**
 * What a game's file in this folder exports as its default. The file is named after the game.
 *
 * @import {Child} from "../dom.js"
 * @import {GameEvent, Phrase, Rules} from "../types.js"
 * @import {Scene} from "../scene/scene.js"
 * @typedef {{move: string, reason: Phrase, key: string}} Chance
 */

/**
 * @template [V=any] The game's own view.
 * @typedef {object} Renderer
 * @property {string} ranks The deck's ranks, rising, for checking a deal.
 * @property {string[]} emblem The cards that stand for the game on the home page.
 * @property {Record<string, string>} keys The text that explains each of its shortcuts.
 * @property {(scene: Scene, view: V) => Child} middle What lies in the middle of the table.
 * @property {(scene: Scene, view: V) => Child} hand
 * @property {(scene: Scene, view: V) => Child} buttons
 * @property {(view: V) => Phrase} prompt What to do on one's turn.
 * @property {(view: V, nameOf: (seat: number) => string) => Phrase[]} describe The middle, read out.
 * @property {(view: V) => Child} trophy The cards that won.
 * @property {(view: V) => number} [direction]
 * @property {(view: V) => number[] | null} [awaited] The seats that may act, where it isn't one turn.
 * @property {(view: V, seat: number) => string | null} [tag] A word that stays beside a player.
 * @property {(event: GameEvent, previous?: GameEvent) => string | null} [bubble] A word that pops
 *   up beside a player.
 * @property {(view: V) => Phrase[]} [verdict] Why the winner won.
 * @property {(view: V, seat: number) => Child} [standing] How a player ended the round.
 * @property {(action: string) => string[]} [picksFor] The cards to pick when an action is lit.
 * @property {(view: V, nameOf: (seat: number) => string) => Chance | null} [chance] What may be
 *   pounced on just now. It gets one large button.
 * @property {(view: V, rules: Rules) => string | null} [urgent] A move that gives no card away, and
 *   can't wait until a shared device comes round again.
 * @property {string[]} [asides] The kinds of event that happen out of turn.
 * @property {Record<string, "penalty" | "call">} [sounds] By kind of event.
 */

/**
 * @param {string} game
 * @returns {Promise<Renderer>}
 */
export async function rendererOf(game) {
  return (await import(`./${encodeURIComponent(game)}.js`)).default;
}
