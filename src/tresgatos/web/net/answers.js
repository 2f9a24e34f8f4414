/**
 * A response as JSON, or as the reason why there is none.
 * @import {Phrase} from "../types.js"
 */
import { notePause, pauseLeft } from "./pause.js";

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
 * @param {() => Promise<Response>} send
 * @param {boolean} [toServer] If so, it isn't sent during a pause that the server has asked for.
 * @returns {Promise<any>}
 */
export async function answerTo(send, toServer = true) {
  if (toServer) await endOfPause();
  const response = await send().catch(() => null);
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
