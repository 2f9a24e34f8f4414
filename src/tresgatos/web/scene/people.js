/** @import {TableState} from "../types.js" */

/**
 * The people, and those who have left but still have a seat in the round.
 * @param {TableState} state
 */
export function everyoneAt({ people, departed }) {
  return [...people, ...departed];
}
