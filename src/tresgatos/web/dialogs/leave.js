/** @import {TableScreen} from "../screens/table.js" */
import { h } from "../dom.js";
import { t } from "../texts.js";
import { closeDialog, openDialog } from "./dialog.js";
import { problem } from "./fields.js";

/**
 * @param {TableScreen} table
 * @param {TableScreen["line"]} line Whose leaving it is.
 */
export function openLeave(table, line) {
  const onclick = async () => (await table.act("leave", line)) && closeDialog();
  function body() {
    const { state, busy } = line;
    const inRound = state?.seat !== null && state?.phase !== "finished";
    const leave = busy ? { "aria-disabled": true } : { "data-action": "leave", onclick };
    return h(
      "div.form",
      {},
      h("p", {}, t("web.leave.note"), inRound && [" ", t("web.leave.in-round")]),
      h("p.aside", {}, t("web.leave.instead")),
      problem(table.refusal),
      h(
        "div.levels",
        {},
        h("button.button", { onclick: closeDialog }, t("web.leave.stay")),
        h("button.button.primary", leave, t("web.leave.confirm")),
      ),
    );
  }
  openDialog(() => ({ title: t("web.lobby.leave"), body: body() }));
}
