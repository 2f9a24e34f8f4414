/** What lies over any screen: the wait for the runtime, and storage that isn't working. */
import { h, render } from "../dom.js";
import { iconButton } from "../icons.js";
import { t } from "../texts.js";

const root = document.body.appendChild(document.createElement("div"));
/** @type {number | null} */
let loading = null;
let saving = true;
let dismissed = false;

addEventListener("texts", draw);

/** @param {number | null} share How much has been downloaded, or null if nobody is waiting. */
export function showLoading(share) {
  const rounded = share && Math.floor(share * 100) / 100;
  if (rounded === loading) return;
  loading = rounded;
  draw();
}

/** @param {boolean} works */
export function showSaving(works) {
  if (works === saving) return;
  saving = works;
  draw();
}

function draw() {
  const dismiss = () => ((dismissed = true), draw());
  // Once all has come, starting takes a time that can't be told.
  const bar = loading === 1 ? { key: "starting" } : { value: loading ?? 0 };
  render(
    root,
    h(
      "div.device-status",
      { role: "status" },
      loading !== null && h("label.loading", {}, t("web.device.loading"), h("progress", bar)),
      !(saving || dismissed) &&
        h(
          "div",
          {},
          h("p", {}, t("web.device.not-saving")),
          iconButton("close", t("web.close"), { onclick: dismiss }),
        ),
    ),
  );
}
