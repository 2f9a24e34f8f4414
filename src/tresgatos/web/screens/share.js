import { announce } from "../announcer.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { t } from "../texts.js";

/**
 * A link to pass on, with a button that copies it.
 * @param {string} label
 * @param {string} url
 */
export function linkField(label, url) {
  /** @param {{currentTarget: HTMLElement}} event */
  async function copy({ currentTarget: button }) {
    button.parentElement?.querySelector("input")?.select();
    // Over plain HTTP there is no clipboard API, but the old command still copies a selection.
    const copied = await navigator.clipboard?.writeText(url).then(
      () => true,
      () => false,
    );
    if (!copied && !document.execCommand("copy")) return;
    button.focus();
    button.dataset.done = t("web.copied");
    announce(t("web.copied"));
  }
  return h(
    "div.code-form",
    { key: url },
    h(
      "label.field",
      {},
      h("span", {}, label),
      h("input", { type: "text", readonly: true, value: url }),
    ),
    h("button.button", { onclick: copy }, icon("copy"), h("span", {}, t("web.copy"))),
  );
}
