/** @import {Phrase} from "../types.js" */
import { problem, submits, textField } from "../dialogs/fields.js";
import { h } from "../dom.js";
import { reasonOf } from "../net/answers.js";
import { request } from "../net/api.js";
import { go } from "../router.js";
import { t } from "../texts.js";

/**
 * The box for a table's code.
 * @param {() => void} redraw
 * @returns {() => import("../dom.js").Child}
 */
export function codeForm(redraw) {
  let code = "";
  /** @type {Phrase | null} */
  let refusal = null;

  async function enter() {
    // People paste the whole link as often as they type the code.
    const typed = encodeURIComponent(
      code.replace(/^.*\/t\/|[?#].*$|[^\p{L}\d]/gu, "").toUpperCase() || "-",
    );
    try {
      go(`t/${(await request(`api/tables/${typed}`)).code}`);
    } catch (error) {
      refusal = reasonOf(error);
      redraw();
    }
  }

  const props = { autocapitalize: "characters", autocomplete: "off", spellcheck: "false" };
  return () =>
    h(
      "form.code-form",
      submits(enter),
      textField(t("web.home.code"), code, (typed) => (code = typed), props),
      h("button.button", { type: "submit" }, t("web.home.join")),
      problem(refusal),
    );
}
