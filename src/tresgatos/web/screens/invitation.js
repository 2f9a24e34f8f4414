/** @import {Phrase, Screen} from "../types.js" */
import { problem, submits, textField } from "../dialogs/fields.js";
import { FOCUS, h, render } from "../dom.js";
import { reasonOf, request } from "../net/api.js";
import { reopen } from "../router.js";
import { changeSettings, remember, settings } from "../storage.js";
import { t } from "../texts.js";
import { homeLink, logo, setTitle, settingsButton } from "./chrome.js";

/**
 * Where an invitation leads: give a name and sit down, or watch.
 * @param {HTMLElement} root
 * @param {string} code
 * @returns {Promise<Screen>}
 */
export async function openInvitation(root, code) {
  const table = await request(`api/tables/${code}`);
  const open = table.phase === "lobby" && table.free > 0;
  let { name } = settings();
  let joining = false;
  /** @type {Phrase | null} */
  let refusal = null;

  async function join() {
    if (joining) return;
    joining = true;
    try {
      const { token } = await request(`api/tables/${code}/join`, { name });
      changeSettings({ name });
      remember(code, { game: table.game, tokens: [token] });
      reopen();
    } catch (error) {
      joining = false;
      refusal = reasonOf(error);
      draw();
    }
  }

  function draw() {
    setTitle(t(`game.${table.game}`));
    const form = h(
      "form.form",
      submits(join),
      textField(t("web.name"), name, (typed) => (name = typed), {
        autocomplete: "nickname",
        maxlength: 24,
      }),
      problem(refusal),
      h("button.button.primary", { type: "submit" }, t("web.join.sit")),
    );
    const closed = t(table.phase === "lobby" ? "illegal.table-full" : "illegal.table-started");
    render(
      root,
      h("header.bar", {}, homeLink(), h("span.grow"), settingsButton()),
      h(
        "main.door",
        {},
        h(
          "div.sheet",
          {},
          logo(),
          h("h1", FOCUS, t("web.join.title", { game: table.game })),
          h("p.aside", {}, t(`tagline.${table.game}`)),
          open ? form : [h("p", {}, closed), h("p.aside", {}, t("web.join.lost-seat"))],
          h("a.button", { href: "#watch" }, t("web.join.watch")),
        ),
      ),
    );
  }
  return { draw };
}
