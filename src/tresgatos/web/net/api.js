/** @import {Catalogue, Phrase} from "../types.js" */
import { notePause, pauseLeft } from "./pause.js";
import { exchange, onDevice } from "./transport.js";

/** A request waits this long for a pause to end, and is refused if that won't do. */
const LONGEST_WAIT_MS = 15_000;

/** Something the server wouldn't do, or couldn't be asked. */
export class Refusal extends Error {
  /**
   * @param {Phrase} phrase
   * @param {number} [status]
   */
  constructor(phrase = { key: "web.error.unreachable", values: {} }, status = 0) {
    super(phrase.key);
    this.phrase = phrase;
    this.status = status;
  }
}

/**
 * What to tell the player about a refusal. Any other error is a fault, and is thrown on.
 * @param {unknown} error
 */
export function reasonOf(error) {
  if (error instanceof Refusal) return error.phrase;
  throw error;
}

/**
 * Get JSON, or post it when there is a body.
 * @param {string} path
 * @param {object} [body] Bytes go as they are.
 * @param {boolean} [alone] For a new table: whether it needs no other device.
 * @returns {Promise<any>}
 */
export async function request(path, body, alone) {
  const sent = body instanceof ArrayBuffer ? body : JSON.stringify(body);
  const code = /^api\/tables\/([^/?]+)/.exec(path)?.[1];
  if (!(code && onDevice(code))) await endOfPause();
  const response = await exchange(path, sent, alone).catch(() => null);
  const paused = response && notePause(response);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  throw paused && !answer?.phrase ? tooSoon() : new Refusal(answer?.phrase, response?.status);
}

async function endOfPause() {
  while (pauseLeft()) {
    if (pauseLeft() > LONGEST_WAIT_MS) throw tooSoon();
    await new Promise((resolve) => setTimeout(resolve, pauseLeft()));
  }
}

function tooSoon() {
  const count = Math.ceil(pauseLeft() / 1000);
  return new Refusal({ key: "web.error.too-soon", values: { count } }, 429);
}

/** @type {Catalogue | undefined} */
let known;

/** The server's games and bot levels. */
export async function catalogue() {
  return (known ??= /** @type {Catalogue} */ (await request("api/games")));
}
