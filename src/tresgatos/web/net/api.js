/** @import {Catalogue, Phrase} from "../types.js" */
import { exchange } from "./transport.js";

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
  const response = await exchange(path, sent, alone).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  throw new Refusal(answer?.phrase, response?.status);
}

/** @type {Catalogue | undefined} */
let known;

/** The server's games and bot levels. */
export async function catalogue() {
  return (known ??= /** @type {Catalogue} */ (await request("api/games")));
}
