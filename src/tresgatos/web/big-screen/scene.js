/**
 * The table itself on a big screen. The cards' motion and the narration are the usual scene's.
 * @import {Renderer} from "../games/renderer.js"
 * @import {Person, TableState, View} from "../types.js"
 */
import { avatar, back, face, spread } from "../cards.js";
import { h, render } from "../dom.js";
import { clockRing } from "../scene/clock.js";
import { eventPhrase, headline, prompt } from "../scene/narrator.js";
import { everyoneAt } from "../scene/people.js";
import { middle } from "../scene/round.js";
import { Scene } from "../scene/scene.js";
import { absenceOf, bubble, fan } from "../scene/seats.js";
import { showReaction } from "../screens/reactions.js";
import { phrase, sentence, t } from "../texts.js";

export class BigScene extends Scene {
  /** @type {string[][]} What each seat was left with, once the round is over. */
  hands = [];

  /**
   * @param {Renderer} renderer
   * @param {TableState} state
   */
  constructor(renderer, state) {
    super(renderer, state, { act() {} });
    this.game = state.game;
  }

  draw() {
    const { phase } = this.state;
    render(this.root, (phase === "lobby" ? lobby : phase === "finished" ? result : felt)(this));
  }

  /**
   * @param {number} person
   * @param {string} reaction
   */
  react(person, reaction) {
    showReaction(this, person, reaction);
  }
}

/**
 * Those in the round: by seat once they all have one.
 * @param {TableState} state
 */
function lineup(state) {
  const playing = everyoneAt(state).filter((person) => person.playing);
  const seated = playing.every(({ seat }) => seat !== null);
  return seated ? playing.sort((a, b) => (a.seat ?? 0) - (b.seat ?? 0)) : playing;
}

/**
 * @param {TableState} state
 * @param {Person} person
 */
function standing(state, person) {
  if (state.departed.includes(person)) return t("web.screen.left");
  return absenceOf(state, person);
}

/** @param {BigScene} scene */
function lobby({ state }) {
  const { people, players } = state;
  const host = people.find(({ id }) => id === state.host);
  const free = Math.max(0, players - people.filter((person) => !person.sitting_out).length);
  const arrivals = people.map((person) => {
    const role = person === host ? t("web.seat.host") : absenceOf(state, person);
    const note = person.bot ? t("web.seat.bot", { level: person.bot }) : role;
    return h(
      "li",
      { key: person.id },
      avatar(person),
      h("span.name", {}, person.name),
      h("span.aside", {}, note),
    );
  });
  return h(
    "div.tv-lobby",
    {},
    h(
      "ul",
      { class: { crowd: people.length + free > 8 } },
      arrivals,
      Array.from({ length: free }, () => h("li.free", {}, h("span.avatar"))),
    ),
    h("p.tv-call", {}, host ? t("web.lobby.waiting", host) : t("web.screen.first-hosts")),
  );
}

/** @param {BigScene} scene */
function felt(scene) {
  const { state } = scene;
  const { view } = state;
  const [awaited, ...others] = scene.awaited();
  const call =
    view && awaited && !others.length ? phrase("web.screen.turn", awaited) : prompt(scene);
  const last = view?.events.at(-1);
  const centre = view ? middle(scene, view, { inert: "" }) : h("div.middle", {}, back());
  return h(
    "div.tv-round",
    {},
    h(
      "div.tv-felt",
      {},
      centre,
      h(
        "ul",
        {},
        lineup(state).map((each, place) => seat(scene, each, place)),
      ),
    ),
    h(
      "div.tv-news",
      {},
      h("p.tv-call", {}, sentence(call)),
      h(
        "p",
        {},
        last ? sentence(eventPhrase(state, last)) : !view && !state.round && t("web.seating.title"),
      ),
    ),
  );
}

/**
 * @param {BigScene} scene
 * @param {Person} person
 * @param {number} place Clockwise from the bottom left.
 */
function seat(scene, person, place) {
  const { state, renderer } = scene;
  const { view, players } = state;
  const angle = (2 * Math.PI * (place + 0.5)) / players;
  const size = view?.hand_sizes[place];
  const drawn = state.phase === "seating" && person.draws.at(-1);
  const loud = view && renderer.tag?.(view, place);
  const away = standing(state, person);
  const turn = scene.awaited().includes(person);
  return h(
    "li.seat",
    { key: person.id, class: { turn }, vars: { x: -Math.sin(angle), y: Math.cos(angle) } },
    h("span.name", {}, person.name),
    h(
      "span.portrait",
      { "data-spot": `seat-${place}` },
      size !== undefined && fan(size),
      avatar(person),
      clockRing(state, person),
      size !== undefined && h("span.count", {}, size),
      drawn && h("span.drawn", {}, face(drawn)),
      bubble(scene, person),
    ),
    h("span.tags", {}, loud && h("span.tag.loud", {}, loud), away && h("span.tag", {}, away)),
  );
}

/** @param {BigScene} scene */
function result(scene) {
  const { state, renderer, hands } = scene;
  const view = /** @type {View} */ (state.view);
  const rows = lineup(state).map((person, place) => {
    const cards = view.revealed[place] ?? hands[place] ?? [];
    const won = view.winners.includes(place);
    const away = standing(state, person);
    return h(
      "li",
      { key: person.id, class: { won } },
      h("span.portrait", {}, avatar(person), bubble(scene, person)),
      h("span.who", {}, h("span.name", {}, person.name), away && h("span.aside", {}, away)),
      cards.length > 0 && spread(cards),
      won && h("span.tv-star", { "aria-hidden": true }, "★"),
    );
  });
  const names = state.people.filter(({ id }) => state.next_up.includes(id)).map(({ name }) => name);
  return h(
    "div.tv-result",
    {},
    h("h2", {}, sentence(headline(state))),
    renderer.verdict?.(view).map((reason) => h("p", {}, sentence(reason))),
    h("ol", { vars: { rows: rows.length } }, rows),
    names.length > 0 && h("p", {}, t("web.screen.next-up", { names })),
  );
}
