import { ROOT, address } from "./net/api.js";

/**
 * Open another screen. A `?lang=` in the address goes along.
 * @param {string} path From the game's root: "" or "t/CODE".
 */
export function go(path) {
  history.pushState(null, "", address(path) + location.search);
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
  return { href: address(path) + location.search, onclick };
}

/** The code of the table that the address names, if it names one. */
export function tableCode() {
  return /^t\/([^/]+)/.exec(location.pathname.slice(ROOT.pathname.length))?.[1]?.toUpperCase();
}
