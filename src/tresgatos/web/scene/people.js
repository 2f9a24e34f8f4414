/** @import {Person, TableState} from "../types.js" */
import { t } from "../texts.js";

/**
 * The people, and those who have left but still have a seat in the round.
 * @param {TableState} state
 */
export function everyoneAt({ people, departed }) {
  return [...people, ...departed];
}

/**
 * Those who are in the round, or in the draw for seats.
 * @param {TableState} state
 */
export function playersAt(state) {
  return everyoneAt(state).filter((person) => person.playing);
}

/**
 * Someone who began a quick game without giving a name is "You" to themselves.
 * @param {TableState} state
 * @param {Person} person
 */
export function nameOf({ you }, { id, name }) {
  return id === you && name === t("web.nameless") ? t("web.seat.you") : name;
}
