/**
 * Everyone who sits at one table through this browser: usually one person, but several when the
 * device is passed round, and nobody for a spectator.
 * @import {Phrase} from "../types.js"
 * @import {Listener} from "./connection.js"
 */
import { forget, placeAt, remember } from "../storage.js";
import { Connection } from "./connection.js";

/** After these a token is worth nothing. After any other ending, a reload may get the seat back. */
const SEAT_GONE = [
  "server.bad-token",
  "server.removed",
  "server.handed-over",
  "server.no-such-table",
];

export class Party {
  /** @type {Connection | undefined} The line of whoever has the device. */
  #holder;
  /** @type {number | undefined} The round in which they said that they have it. */
  #heldIn;

  /**
   * @param {string} code
   * @param {Listener} listener
   */
  constructor(code, listener) {
    this.code = code;
    this.listener = listener;
    /** @type {Connection[]} */
    this.lines = (placeAt(code)?.tokens ?? [null]).map((token) => this.#connect(token));
  }

  /**
   * The line whose state belongs on the screen, and whether its cards must stay covered until
   * the device has changed hands.
   */
  current() {
    const { lines } = this;
    // Lines hear of a change one after another, so the one furthest ahead says who is awaited.
    const [latest] = lines
      .flatMap(({ state }) => state ?? [])
      .sort((a, b) => (b.version ?? 0) - (a.version ?? 0));
    if (lines.length < 2 || !latest) return { line: lines[0], covered: false };
    /** @param {(number | null)[]} people */
    const lineOf = (people) => lines.find(({ state }) => state && people.includes(state.you));
    const awaited = lineOf(latest.waiting);
    if (latest.phase !== "playing") {
      const line = awaited ?? lineOf([latest.host]) ?? lines[0];
      return { line, covered: line?.state?.phase === "playing" };
    }
    const holder = this.#heldIn === latest.round ? this.#holder : undefined;
    const line = awaited ?? holder ?? lines[0];
    return { line, covered: line !== holder };
  }

  /** @param {Connection} line Its person now has the device. */
  handTo(line) {
    this.#holder = line;
    this.#heldIn = line.state?.round;
    this.listener.changed();
  }

  close() {
    for (const line of this.lines) line.close();
  }

  /** @param {string | null} token */
  #connect(token) {
    const { changed, reacted } = this.listener;
    /** @type {Connection} */
    const line = new Connection(this.code, token, {
      changed,
      reacted: (person, reaction) => line === this.lines[0] && reacted(person, reaction),
      ended: (reason) => this.#lose(line, reason),
    });
    return line;
  }

  /**
   * @param {Connection} lost
   * @param {Phrase} reason
   */
  #lose(lost, reason) {
    this.lines = this.lines.filter((line) => line !== lost);
    if (SEAT_GONE.includes(reason.key)) {
      // Another tab may have been given a new token meanwhile.
      const tokens = placeAt(this.code)?.tokens.filter((token) => token !== lost.token) ?? [];
      if (tokens.length) remember(this.code, { tokens });
      else forget(this.code);
    }
    if (this.lines.length) this.listener.changed();
    else this.listener.ended(reason);
  }
}
