/** A server that answers 429 says how long to leave it alone, and the whole page does. */

let until = 0;

/** The milliseconds until the server may be asked anything again. */
export function pauseLeft() {
  return Math.max(0, until - performance.now());
}

/**
 * Begin the pause that a response asks for.
 * @param {Response} response
 * @returns {boolean} Whether it asks for one.
 */
export function notePause({ status, headers }) {
  const asked = (status === 429 && headers.get("Retry-After")) || "";
  // A date is by the server's clock, which this device's may not agree with.
  const now = Date.parse(headers.get("Date") ?? "") || Date.now();
  const wait = /^\d+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - now;
  if (wait > 0) until = Math.max(until, performance.now() + wait);
  return wait > 0;
}
