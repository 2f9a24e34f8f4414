/** Making the game this device's own, behind the first screen, and taking new versions. */
import { address } from "../net/address.js";
import { places } from "../storage.js";
import { remove } from "./database.js";
import { ready, start } from "./device.js";

/** A table that nobody here has a seat at any more is deleted after this. */
const FORGOTTEN_DAYS = 30;
const OFFER_MS = 1000;

/** @param {() => boolean} betweenGames */
export async function install(betweenGames) {
  start();
  // Over plain HTTP there is none, and the game needs its host to open.
  const { serviceWorker } = navigator;
  const installed = Boolean(serviceWorker?.controller);
  // The first time, wait, so that the service worker finds the runtime already downloaded.
  if (!installed && !ready) await new Promise((done) => addEventListener("runtime", done));
  const held = new Map(places());
  const before = Date.now() / 1000 - FORGOTTEN_DAYS * 86_400;
  if (held.size) remove(({ code, touched }) => touched < before && !held.has(code)).catch(() => {});
  const registration = await serviceWorker?.register(address("service-worker.js")).catch(() => {});
  if (!registration) return;

  let controller = serviceWorker.controller;
  serviceWorker.addEventListener("controllerchange", () => {
    if (controller) location.reload();
    controller = serviceWorker.controller;
  });
  // An app on a home screen may stay open for weeks.
  addEventListener("popstate", () => betweenGames() && registration.update().catch(() => {}));
  // Once isn't enough: a new version declines while another tab, or this one's last page, is open.
  setInterval(() => betweenGames() && registration.waiting?.postMessage("take over"), OFFER_MS);
}
