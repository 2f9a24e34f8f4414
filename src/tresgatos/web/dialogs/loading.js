/** @import {Child} from "../dom.js" */
import { h } from "../dom.js";
import { Refusal, reasonOf } from "../net/answers.js";
import { request } from "../net/api.js";
import { t } from "../texts.js";
import { openDialog, redrawDialog } from "./dialog.js";
import { problem } from "./fields.js";

/**
 * A dialog that shows the server's answer when it comes.
 * @param {string} title The key of its title.
 * @param {string} path
 * @param {(answer: any) => Child} show
 */
export async function openAnswer(title, path, show) {
  /** @type {() => Child} */
  let body = () => h("p.aside", {}, t("web.working"));
  openDialog(() => ({ title: t(title), body: body() }));
  try {
    const answer = await request(path);
    body = () => show(answer);
  } catch (error) {
    const reason = reasonOf(error);
    body = () => problem(reason);
  }
  redrawDialog();
}

/**
 * @param {string} title The key of its title.
 * @param {import("../types.js").Phrase} reason
 */
export function openProblem(title, reason) {
  openDialog(() => ({ title: t(title), body: problem(reason) }));
}

/**
 * Open a rarely used dialog once its module has come.
 * @template Module
 * @param {Promise<Module>} module
 * @param {(module: Module) => void} open
 */
export function whenLoaded(module, open) {
  // A browser remembers a failed import, so only a reload can mend it. No seat is lost by that.
  const reload = () =>
    h("button.button.primary", { onclick: () => location.reload() }, t("web.reload"));
  const body = () => h("div.form", {}, problem(new Refusal().phrase), reload());
  module.then(open, () => openDialog(() => ({ title: t("web.title"), body: body() })));
}
