/** What several screens share. */
import { whenLoaded } from "../dialogs/loading.js";
import { h } from "../dom.js";
import { icon, iconButton } from "../icons.js";
import { address } from "../net/address.js";
import { linkTo } from "../router.js";
import { t } from "../texts.js";

/** @param {string[]} parts */
export function setTitle(...parts) {
  const title = [...parts, t("web.title")].join(" · ");
  if (document.title !== title) document.title = title;
}

export function logo() {
  return h("img.logo", { src: address("web/deck/logo.svg"), alt: "", width: 200, height: 108 });
}

export function homeLink() {
  return h(
    "a.round",
    { ...linkTo(""), "aria-label": t("web.home"), title: t("web.home") },
    icon("home"),
  );
}

/** @param {Record<string, string>} [keys] The shortcuts of the game on show. */
export function settingsButton(keys) {
  const onclick = () => whenLoaded(import("../dialogs/settings.js"), (it) => it.openSettings(keys));
  return iconButton("settings", t("web.settings.title"), {
    onclick,
    "aria-keyshortcuts": keys && "?",
  });
}
