import { ROOT } from "./net/address.js";
import { onDevice } from "./net/transport.js";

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
  const code = /^t\/(\w+)$/.exec(path)?.[1];
  // A static host has no page at t/CODE.
  const url = new URL(code && onDevice(code) ? `#table=${code}` : path, ROOT);
  const language = new URLSearchParams(location.search).get("lang");
  if (language) url.searchParams.set("lang", language);
  return url.href;
}

/** The code of the table that the address names, if it names one. */
export function tableCode() {
  const path = location.pathname.slice(ROOT.pathname.length);
  const typed = (/^t\/([^/]+)/.exec(path) ?? /^#table=(\w+)$/.exec(location.hash))?.[1];
  // However it was typed, it must find the seat that this browser already has.
  return typed?.replace(/-|%20/g, "").toUpperCase();
}
