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

/**
 * Those who have hints, unless the table gives them to everyone.
 * @param {TableState} state
 */
export function helpedFew({ people, hints }) {
  const humans = people.filter(({ bot }) => !bot);
  const helped = humans.filter((person) => person.hints);
  return hints && helped.length === humans.length ? [] : helped;
}

/**
 * A person's place from 1, once they are out of a round that is played for places. Otherwise 0.
 * @param {TableState} state
 * @param {Person} person
 */
export function placeOf({ view }, { seat }) {
  return (view?.places?.indexOf(seat ?? -1) ?? -1) + 1;
}

/**
 * Those in a finished round, the best first.
 * @param {TableState} state
 */
export function ranking(state) {
  /** @param {Person} person */
  const won = ({ seat }) => Number(state.view?.winners.includes(seat ?? -1));
  return playersAt(state).sort(
    (a, b) => placeOf(state, a) - placeOf(state, b) || won(b) - won(a) || b.wins - a.wins,
  );
}
