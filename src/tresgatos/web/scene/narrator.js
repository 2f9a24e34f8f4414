/**
 * The table in sentences: for the prompt, the log and the screen reader.
 * @import {GameEvent, Phrase, TableState} from "../types.js"
 * @import {Scene} from "./scene.js"
 */
import { announce } from "../announcer.js";
import { playSound } from "../sound.js";
import { phrase, spoken } from "../texts.js";
import { everyoneAt } from "./people.js";

/**
 * @param {TableState} state
 * @param {GameEvent} event
 */
export function eventPhrase(state, { kind, seat, cards, count }) {
  const name = everyoneAt(state).find((person) => person.seat === seat)?.name;
  return phrase(seat === state.seat ? `event.${kind}.you` : `event.${kind}`, {
    name,
    cards,
    count,
  });
}

/**
 * What the player should do now, or whom the table waits for.
 * @param {Scene} scene
 * @returns {Phrase}
 */
export function prompt(scene, state = scene.state) {
  const names = scene.awaited(state).map((person) => person.name);
  const mine = scene.myTurn(state);
  if (state.phase === "cutting") {
    return mine ? phrase("web.cut.yours") : phrase("web.cut.waiting", { name: names[0] });
  }
  if (!mine) return phrase("web.turn.waiting", { names });
  if (state.view) return scene.renderer.prompt(state.view);
  if (!state.actions.includes("draw")) return phrase("web.seating.choose");
  const tied = state.people.find((person) => person.id === state.you)?.draws.length;
  return phrase(tied ? "web.seating.tie" : "web.seating.draw");
}

/**
 * Who has won the round, or the match.
 * @param {TableState} state
 */
export function headline(state) {
  const { view, champions, to, you } = state;
  const match = to > 1 && champions.length > 0;
  const winners = everyoneAt(state).filter(({ id, seat }) =>
    match ? champions.includes(id) : view?.winners.includes(seat ?? -1),
  );
  const names = winners.map((person) => person.name);
  if (names.length > 1)
    return phrase(match ? "web.result.match-shared" : "web.result.shared", { names });
  if (winners[0]?.id === you) return phrase(match ? "web.result.match.you" : "event.won.you");
  return phrase(match ? "web.result.match" : "event.won", { name: names[0] });
}

/**
 * Say and sound what has changed since the state *before*.
 * @param {Scene} scene
 * @param {TableState | null} before
 * @param {GameEvent[]} fresh
 */
export function narrate(scene, before, fresh) {
  const { state, renderer } = scene;
  const told = [
    ...seatingNews(state, before),
    ...cutNews(state, before),
    ...fresh.map((event) => eventPhrase(state, event)),
  ];
  const newEyes = before?.you !== state.you && !fresh.some(({ kind }) => kind === "dealt");
  if (newEyes && state.view?.hand.length)
    told.push(phrase("web.read.hand", { cards: state.view.hand }));
  const ended = state.phase === "finished" && before?.phase !== "finished";
  if (ended && state.view) told.push(...(renderer.verdict?.(state.view) ?? []));
  if (ended && state.to > 1 && state.champions.length) told.push(headline(state));

  // A turn can go round and come back within one state.
  const cameRound = fresh.some(
    ({ seat, kind }) => seat !== state.seat && !renderer.asides?.includes(kind),
  );
  const carriedOn = before && before.you === state.you && scene.myTurn(before) && !cameRound;
  const begun = scene.myTurn() && !carriedOn;
  if (begun) told.push(phrase("web.turn.yours"));
  if (begun || (before && scene.myTurn() && prompt(scene, before).key !== prompt(scene).key)) {
    told.push(prompt(scene));
  }
  const chance = scene.chance();
  if (chance && !before?.actions.includes(chance.move)) told.push(chance.reason);
  announce(...told.map(spoken));

  const last = fresh.at(-1);
  if (ended && last) playSound("win");
  else if (begun) playSound("turn");
  else if (last) playSound(renderer.sounds?.[last.kind] ?? "card");
}

/**
 * The draw for seats has no events, so its news is found by comparing states.
 * @param {TableState} state
 * @param {TableState | null} before
 */
function seatingNews(state, before) {
  if (before?.phase !== "seating") return [];
  return state.people.flatMap(({ id, name, draws, seat }) => {
    const earlier = before.people.find((person) => person.id === id);
    const mine = id === state.you;
    const news = draws
      .slice(earlier?.draws.length)
      .map((card) => phrase(mine ? "web.seating.drew.you" : "web.seating.drew", { name, card }));
    if (seat !== null && earlier?.seat === null) {
      news.push(phrase(mine ? "web.seating.sat.you" : "web.seating.sat", { name, seat: seat + 1 }));
    }
    return news;
  });
}

/**
 * @param {TableState} state
 * @param {TableState | null} before
 */
function cutNews({ cut: count, you }, before) {
  const cutter =
    before?.phase === "cutting" && before.people.find(({ id }) => before.waiting.includes(id));
  if (!cutter || !count) return [];
  return [
    phrase(cutter.id === you ? "web.cut.done.you" : "web.cut.done", { name: cutter.name, count }),
  ];
}

/**
 * Read out all that a sighted player takes in at a glance.
 * @param {Scene} scene
 */
export function readTable(scene) {
  const { state, renderer } = scene;
  const { view } = state;
  const told = [state.phase === "finished" ? headline(state) : prompt(scene)];
  if (scene.myTurn()) told.unshift(phrase("web.turn.yours"));
  if (view) {
    if (view.top) told.push(phrase("web.read.top", { card: view.top }));
    told.push(...renderer.describe(view, (seat) => scene.at(seat).name));
    if (view.hand.length) told.push(phrase("web.read.hand", { cards: view.hand }));
    for (const [seat, count] of view.hand_sizes.entries()) {
      if (seat !== view.seat)
        told.push(phrase("web.read.holds", { name: scene.at(seat).name, count }));
    }
    told.push(phrase("web.read.stock", { count: view.stock }));
  }
  const chance = scene.chance();
  if (chance) told.push(chance.reason);
  if (state.to > 1) {
    told.push(
      ...state.people.map(({ name, wins }) => phrase("web.read.wins", { name, count: wins })),
    );
  }
  announce(told.map(spoken).join(" "));
}
