/**
 * What has just happened at a table, other than moves: said once, at the top of the screen.
 * @import {TableState} from "../types.js"
 */
import { h } from "../dom.js";
import { warningTime } from "../scene/clock.js";
import { playSound } from "../sound.js";
import { t } from "../texts.js";
import { factsOf } from "./facts.js";

const SHOWN_MS = 5000;

export class News {
  /** @type {Set<string>} The settings that have changed since the last deal. */
  changed = new Set();
  /** @type {TableState | undefined} */
  #last;
  #text = "";
  #fading = 0;
  #hurry = false;
  #warning = 0;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  /** @param {TableState} state */
  follow(state) {
    const before = this.#last;
    // On a shared device each person's line tells of the same change.
    if (before && (state.version ?? 0) < (before.version ?? 0)) return;
    this.#last = state;
    if (before !== state) this.#watchClock(state);
    if (!before) return;
    if (before.round !== state.round) this.changed.clear();
    const known = factsOf(before).map(({ text }) => text);
    const changes = factsOf(state).filter(
      ({ name, text, plain }) =>
        !known.includes(text) && !(plain && name in state.rules && before.game !== state.game),
    );
    for (const { name } of changes) this.changed.add(name);
    const told = comingsAndGoings(before, state);
    if (changes.length)
      told.push(t("web.news.changed", { changes: changes.map(({ text }) => text).join(" · ") }));
    if (state.title && state.title !== before.title) told.push(t("web.news.title", state));
    if (told.length) this.tell(told.join(" "));
  }

  sketch() {
    if (this.#hurry) return h("p", { key: "hurry" }, t("web.clock.hurry"));
    return this.#text && h("p.news", { key: this.#fading }, this.#text);
  }

  close() {
    clearTimeout(this.#warning);
    clearTimeout(this.#fading);
  }

  /** @param {string} text */
  tell(text) {
    clearTimeout(this.#fading);
    this.#text = text;
    this.#fading = setTimeout(() => {
      this.#text = "";
      this.redraw();
    }, SHOWN_MS);
  }

  /** @param {TableState} state */
  #watchClock(state) {
    const { deadline, waiting, you } = state;
    const mine = deadline && waiting.includes(you ?? -1);
    const calm = mine ? deadline - warningTime(state) - performance.now() : Infinity;
    clearTimeout(this.#warning);
    this.#hurry &&= calm <= 0;
    if (!mine || this.#hurry) return;
    this.#warning = setTimeout(() => {
      this.#hurry = true;
      playSound("penalty");
      this.redraw();
    }, calm);
  }
}

/**
 * @param {TableState} before
 * @param {TableState} state
 */
function comingsAndGoings(before, { people, host, you, timed_out: late }) {
  const told = before.people
    .filter(({ id }) => !people.some((person) => person.id === id))
    .map((person) => t("web.news.left", person));
  for (const person of people) {
    const { id, sitting_out: resting } = person;
    const was = before.people.find((each) => each.id === id);
    if (!was) told.push(t("web.lobby.joined", person));
    else if (id !== you && resting !== was.sitting_out)
      told.push(t(resting ? "web.news.sits-out" : "web.news.sits-in", person));
    if (id === host && id !== before.host)
      told.push(t(id === you ? "web.news.host.you" : "web.news.host", person));
    if (late?.includes(id) && !before.timed_out?.includes(id))
      told.push(t(id === you ? "web.clock.out.you" : "web.clock.out", person));
  }
  return told;
}
