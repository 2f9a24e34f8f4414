import { h } from "../dom.js";
import { reasonOf } from "../net/api.js";
import { playSound, wakeSound } from "../sound.js";
import { changeSettings, settings } from "../storage.js";
import { language, languages, setLanguage, t } from "../texts.js";
import { openDialog, redrawDialog } from "./dialog.js";
import { choiceField, problem, switchField } from "./fields.js";

const KEYS = {
  "← →": "web.keys.arrows",
  "↵": "web.keys.enter",
  H: "web.hint",
  R: "web.keys.read",
  M: "web.log.title",
  C: "web.cut.title",
  N: "web.result.next-round",
  "?": "web.keys.help",
};

/** @param {Record<string, string>} [gameKeys] The shortcuts of the game on show. */
export function openSettings(gameKeys) {
  /** @type {import("../types.js").Phrase | null} */
  let refusal = null;

  /** @param {Partial<import("../storage.js").Settings>} changes */
  function change(changes) {
    changeSettings(changes);
    redrawDialog();
  }

  /** @param {string} code */
  async function chooseLanguage(code) {
    // Left in the address, `?lang=` would undo this choice at the next reload.
    const url = new URL(location.href);
    url.searchParams.delete("lang");
    history.replaceState(null, "", url);
    refusal = await setLanguage(code).then(() => null, reasonOf);
    change({ language });
  }

  /** @param {boolean} sound */
  function chooseSound(sound) {
    change({ sound });
    wakeSound();
    playSound("turn");
  }

  function body() {
    const keys = Object.entries({ ...gameKeys, ...KEYS }).map(([key, text]) =>
      h("div", {}, h("dt", {}, h("kbd", {}, key)), h("dd", {}, t(text))),
    );
    return h(
      "div.form",
      {},
      choiceField(t("web.settings.language"), Object.keys(languages), language, chooseLanguage, (code) => languages[code] ?? code),
      problem(refusal),
      switchField(t("web.settings.sound"), settings().sound, chooseSound),
      switchField(t("web.settings.shortcuts"), settings().shortcuts, (shortcuts) => change({ shortcuts })),
      h("h3", {}, t("web.keys.title")),
      h("dl.keys", {}, keys),
    );
  }

  openDialog(() => ({ title: t("web.settings.title"), body: body() }));
}
