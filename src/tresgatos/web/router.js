import { ROOT } from "./net/api.js";

/**
 * Open another screen. A `?lang=` in the address goes along.
 * @param {string} path From the game's root: "", "t/CODE", "?screen" or "#learn=GAME".
 */
export function go(path) {
  history.pushState(null, "", hrefOf(path));
  reopen();
}

/** Open the screen for the present address afresh. */
export function reopen() {
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * The props of a link to another screen.
 * @param {string} path
 */
export function linkTo(path) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(path);
  };
  return { href: hrefOf(path), onclick };
}

/** @param {string} path */
function hrefOf(path) {
  const url = new URL(path, ROOT);
  const language = new URLSearchParams(location.search).get("lang");
  if (language) url.searchParams.set("lang", language);
  return url.href;
}

/** The code of the table that the address names, if it names one. */
export function tableCode() {
  return /^t\/([^/]+)/.exec(location.pathname.slice(ROOT.pathname.length))?.[1]?.toUpperCase();
}
