import { reopen } from "../router.js";
import { changeSettings, placeAt, remember } from "../storage.js";
import { request } from "./api.js";

/** @type {Promise<void> | undefined} */
let joining;

/**
 * Join the table on show, whatever it is doing. A second tap or a second tab makes no second seat.
 * @param {string} code
 * @param {string} game
 * @param {string} name
 */
export function joinTable(code, game, name) {
  async function join() {
    if (!placeAt(code)) {
      const { token } = await request(`api/tables/${code}/join`, { name, wait: true });
      changeSettings({ name });
      remember(code, { game, tokens: [token] });
    }
    if (location.hash === "#watch")
      history.replaceState(null, "", location.pathname + location.search);
    reopen();
  }
  return (joining ??= join().finally(() => (joining = undefined)));
}
