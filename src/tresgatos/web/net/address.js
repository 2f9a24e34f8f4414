/** The folder that the game is served from, which may be a sub-path. */
export const ROOT = new URL("../../", import.meta.url);

/** @param {string} path */
export function address(path) {
  return new URL(path, ROOT).href;
}
