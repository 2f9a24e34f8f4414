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
  /** It stays true when people go, or whoever left last would be shown the other's cards. */
  #shared = false;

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
    // A seat that is still on its way to this device has no cards.
    const lines = this.lines.filter(({ state }) => state?.you !== null);
    this.#shared ||= lines.filter(({ state }) => state).length > 1;
    // Lines hear of a change one after another, so the one furthest ahead says who is awaited.
    const [latest] = lines
      .flatMap(({ state }) => state ?? [])
      .sort((a, b) => (b.version ?? 0) - (a.version ?? 0));
    const alone = lines.length < 2 && !this.#shared;
    if (alone || !latest) return { line: lines[0] ?? this.lines[0], covered: false };
    /** @param {(number | null)[]} people */
    const lineOf = (people) => lines.find(({ state }) => state && people.includes(state.you));
    const awaited = lineOf(latest.waiting);
    if (latest.phase !== "playing") {
      const line = awaited ?? lineOf([latest.host]) ?? lines[0];
      return { line, covered: line?.state?.phase === "playing" };
    }
    const holder = lines.find((each) => each === this.#holder && this.#heldIn === latest.round);
    const line = awaited ?? holder ?? lines.find(({ state }) => state?.seat !== null) ?? lines[0];
    return { line, covered: line !== holder && line?.state?.seat !== null };
  }

  /** @param {Connection} line Its person now has the device. */
  handTo(line) {
    this.#holder = line;
    this.#heldIn = line.state?.round;
    this.listener.changed();
  }

  /** @param {number} person Their line, if they sit here through this browser. */
  lineOf(person) {
    return this.lines.find(({ state }) => state?.you === person);
  }

  /** @param {Connection} gone Its token is worth nothing now. The device's others still are. */
  giveUp(gone) {
    gone.close();
    this.lines = this.lines.filter((line) => line !== gone);
    // Another tab may have been given a new token meanwhile.
    const tokens = placeAt(this.code)?.tokens.filter((token) => token !== gone.token) ?? [];
    if (tokens.length) remember(this.code, { tokens });
    else forget(this.code);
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
    if (SEAT_GONE.includes(reason.key)) this.giveUp(lost);
    if (this.lines.length) this.listener.changed();
    else this.listener.ended(reason);
  }
}
