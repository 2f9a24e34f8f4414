import { go } from "../router.js";
import { remember } from "../storage.js";
import { request } from "./api.js";

/**
 * Open a table and go to it. The table's screen seats the bots, so a reload can't lose them.
 * @param {{game: string, players: number, hints: boolean, to?: number, rules?: object}} table
 * @param {string[]} names Everyone who plays on this device, the host first.
 * @param {number} bots
 * @param {string} level
 */
export async function newTable(table, [name, ...others], bots, level) {
  const start = 1 + others.length + bots === table.players;
  const { code, token } = await request("api/tables", { ...table, name }, start);
  const tokens = [token];
  for (const other of others) {
    tokens.push((await request(`api/tables/${code}/join`, { name: other })).token);
  }
  remember(code, { game: table.game, tokens, plan: { bots, level, start } });
  go(`t/${code}`);
}
