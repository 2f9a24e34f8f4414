/**
 * What this browser remembers: its settings and its seats.
 * @import {Rules} from "./types.js"
 *
 * @typedef {object} Settings
 * @property {string} name
 * @property {string} language
 * @property {string} level
 * @property {boolean} sound
 * @property {boolean} shortcuts
 * @property {boolean} speech
 * @property {Record<string, {last?: Rules, own?: Rules}>} rules By game: the house rules last chosen
 *   here, and the last that were no preset's.
 *
 * @typedef {object} Place This browser's place at one table.
 * @property {string} game
 * @property {string[]} tokens More than one when people share the device.
 * @property {number} [seen] When it was last open.
 * @property {boolean} [over] Whether the match has ended.
 * @property {number[]} [you] The ids of the people who sit there through this browser.
 * @property {boolean} [quick] Made with one tap, and nobody else has come.
 * @property {string | null} [title]
 * @property {boolean} [kept]
 * @property {boolean} [hidden] Taken off the home page until it is opened again.
 * @property {{bots: number, level: string, start: boolean} | null} [plan] What is left to set up.
 * @property {{round: number, commitment: string}} [promise] The round's commitment as first shown.
 */

const SETTINGS = "tresgatos.settings";
const PLACES = "tresgatos.tables";
const JOIN_KEYS = "tresgatos.joining";
const MOST_QUICK_GAMES = 30;
/** @type {Settings} */
const DEFAULTS = {
  name: "",
  language: "",
  level: "easy",
  sound: false,
  shortcuts: true,
  speech: false,
  rules: {},
};

/** Where storage is forbidden or full, things last as long as the tab. */
const unsaved = new Map();

/** @param {string} key */
function read(key) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(key) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/**
 * @param {string} key
 * @param {object} value
 */
function write(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** @returns {Settings} */
export function settings() {
  return { ...DEFAULTS, ...read(SETTINGS) };
}

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  write(SETTINGS, { ...read(SETTINGS), ...changes });
}

/** @returns {[string, Place][]} Codes with their places, the latest first. */
export function places() {
  /** @type {[string, Place][]} */
  const found = Object.entries(read(PLACES));
  return found
    .filter(([, place]) => place?.tokens)
    .sort(([, a], [, b]) => (b.seen ?? 0) - (a.seen ?? 0));
}

/** @param {string} code */
export function placeAt(code) {
  return new Map(places()).get(code);
}

/**
 * Only quick games are ever dropped to make room, since a token is the only key to its seat.
 * @param {string} code
 * @param {Partial<Place>} changes Unless they have a `seen`, the table counts as open now.
 */
export function remember(code, changes) {
  const place = { ...placeAt(code), seen: Date.now(), ...changes };
  /** @type {[string, Partial<Place>][]} */
  const every = [[code, place], ...places().filter(([each]) => each !== code)];
  const old = every.filter(([, { quick, kept }]) => quick && !kept).slice(MOST_QUICK_GAMES);
  write(PLACES, Object.fromEntries(every.filter((entry) => !old.includes(entry))));
}

/** @param {string} code */
export function forget(code) {
  write(PLACES, Object.fromEntries(places().filter(([each]) => each !== code)));
}

/**
 * The secret that makes a join safe to send again, until its answer has come.
 * @param {string} code
 * @returns {string}
 */
export function joinKey(code) {
  const keys = read(JOIN_KEYS);
  const digits = [...crypto.getRandomValues(new Uint32Array(4))];
  keys[code] ??= digits.map((each) => each.toString(16).padStart(8, "0")).join("");
  write(JOIN_KEYS, keys);
  return keys[code];
}

/** @param {string} code */
export function dropJoinKey(code) {
  write(JOIN_KEYS, { ...read(JOIN_KEYS), [code]: undefined });
}
