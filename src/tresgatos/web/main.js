/** @import {Screen} from "./types.js" */
import "./polyfills.js";
import { closeDialog } from "./dialogs/dialog.js";
import { all, render } from "./dom.js";
import { listenForDrops, openTutorial } from "./learn/offers.js";
import { reasonOf } from "./net/answers.js";
import { hasRuntime, hasServer, loadTransport } from "./net/transport.js";
import { tableCode } from "./router.js";
import { openHome } from "./screens/home.js";
import { openInvitation } from "./screens/invitation.js";
import { openNotice } from "./screens/notice.js";
import { TableScreen } from "./screens/table.js";
import { wakeSound } from "./sound.js";
import { placeAt, remember } from "./storage.js";
import { loadLanguage } from "./texts.js";

const RETRY_MS = 2000;

const root = /** @type {HTMLElement} */ (document.getElementById("screen"));
/** @type {Screen | undefined} */
let screen;
let visits = 0;

/** @returns {Promise<Screen>} */
async function screenForAddress() {
  const code = tableCode();
  if (hasServer && new URLSearchParams(location.search).has("screen")) {
    return (await import("./big-screen/screen.js")).openBigScreen(root, code);
  }
  const fragment = new URLSearchParams(location.hash.slice(1));
  const lesson = fragment.get("learn");
  if (!code) return lesson ? openTutorial(root, lesson) : openHome(root);
  const handedOver = fragment.get("seat");
  if (handedOver) {
    // A token that has died is dropped when the server refuses it, so a stale link costs no seat.
    remember(code, { tokens: [...new Set([handedOver, ...(placeAt(code)?.tokens ?? [])])] });
    history.replaceState(null, "", location.pathname + location.search);
  }
  if (placeAt(code) || location.hash === "#watch") return new TableScreen(root, code);
  return openInvitation(root, code);
}

async function open() {
  const visit = ++visits;
  closeDialog();
  screen?.close?.();
  screen = undefined;
  const next = await screenForAddress().catch((error) => openNotice(root, reasonOf(error)));
  if (visit !== visits) return next.close?.();
  render(root);
  screen = next;
  screen.draw();
  scrollTo(0, 0);
  if (visit > 1) all(root, "[data-focus]")[0]?.focus({ preventScroll: true });
}

async function start() {
  try {
    await Promise.all([loadLanguage(), loadTransport()]);
  } catch {
    setTimeout(start, RETRY_MS);
    return;
  }
  // These relative addresses would go wrong once the page's own address changes.
  for (const link of document.querySelectorAll("link")) {
    if (link.rel !== "stylesheet") link.setAttribute("href", link.href);
  }
  addEventListener("popstate", open);
  addEventListener("texts", () => screen?.draw());
  addEventListener("click", wakeSound);
  listenForDrops();
  await open();
  if (hasRuntime) (await import("./offline/install.js")).install(atHome);
}

function atHome() {
  return !tableCode() && !location.hash && !document.querySelector("dialog");
}

if (!root.classList.contains("too-old")) start();
