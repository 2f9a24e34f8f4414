/**
 * Naming a table, and having the server keep it.
 * @import {TableScreen} from "../screens/table.js"
 */
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { t } from "../texts.js";
import { redrawDialog } from "./dialog.js";
import { LONGEST_NAME, switchField, textField } from "./fields.js";
import { openHostForm } from "./host-form.js";

/** @param {TableScreen} table */
export function keepButton(table) {
  const props = { key: "keep", onclick: () => openKeep(table) };
  return (
    table.reachable &&
    table.maySetUp &&
    h("button.button", props, icon("star"), t("web.keep.title"))
  );
}

/** @param {TableScreen} table */
function openKeep(table) {
  const { title, kept } = table.state;
  const wishes = { title: title ?? "", kept: kept || !title };
  const props = { required: false, maxlength: LONGEST_NAME, placeholder: t("web.keep.example") };
  const fields = () => [
    textField(t("web.keep.name"), wishes.title, (typed) => (wishes.title = typed), props),
    switchField(t("web.keep.switch"), wishes.kept, (on) => {
      wishes.kept = on;
      redrawDialog();
    }),
    h("p.aside.footnote", {}, t("web.keep.note")),
  ];
  openHostForm(table, "web.keep.title", fields, () => wishes);
}
