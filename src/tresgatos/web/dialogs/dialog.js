/**
 * The one modal dialog.
 * @typedef {() => {title: string, body: import("../dom.js").Child}} Content
 */
import { FOCUS, all, h, renderKeepingFocus } from "../dom.js";
import { iconButton } from "../icons.js";
import { t } from "../texts.js";

/** @type {{dialog: HTMLDialogElement, content: Content} | null} */
let shown = null;

addEventListener("texts", redrawDialog);

/** @param {Content} content Asked again at every `redrawDialog`. */
export function openDialog(content) {
  closeDialog();
  const dialog = document.createElement("dialog");
  dialog.setAttribute("aria-labelledby", "dialog-title");
  dialog.onclose = () => shown?.dialog === dialog && closeDialog();
  dialog.onmousedown = (event) => event.target === dialog && closeDialog();
  shown = { dialog, content };
  document.body.append(dialog);
  redrawDialog();
  dialog.showModal();
  all(dialog, "[data-focus]")[0]?.focus();
  return dialog;
}

export function redrawDialog() {
  if (!shown) return;
  const { title, body } = shown.content();
  renderKeepingFocus(
    shown.dialog,
    h(
      "div.dialog-head",
      {},
      h("h2", { id: "dialog-title", ...FOCUS }, title),
      iconButton("close", t("web.close"), { onclick: closeDialog }),
    ),
    h("div.dialog-body", { tabindex: 0, role: "group", "aria-labelledby": "dialog-title" }, body),
    h("div.unseen", { "aria-live": "polite", art: () => "" }),
  );
}

export function closeDialog() {
  shown?.dialog.close();
  shown?.dialog.remove();
  shown = null;
}
