/** @import {Description, Phrase, Screen} from "../types.js" */
import { face } from "../cards.js";
import { choiceField, nameField, problem } from "../dialogs/fields.js";
import { languageField } from "../dialogs/language.js";
import { whenLoaded } from "../dialogs/loading.js";
import { openRules } from "../dialogs/rules.js";
import { FOCUS, h, renderKeepingFocus } from "../dom.js";
import { rendererOf } from "../games/renderer.js";
import { icon } from "../icons.js";
import { fileButton, tutorialLink } from "../learn/offers.js";
import { reasonOf } from "../net/answers.js";
import { catalogue, request } from "../net/api.js";
import { quickGame } from "../net/new-table.js";
import { hasServer } from "../net/transport.js";
import { linkTo } from "../router.js";
import { changeSettings, settings } from "../storage.js";
import { t } from "../texts.js";
import { logo, setTitle, settingsButton } from "./chrome.js";
import { codeForm } from "./code-form.js";
import { MyTables } from "./my-tables.js";

/**
 * @param {HTMLElement} root
 * @returns {Promise<Screen>}
 */
export async function openHome(root) {
  const [{ games, levels }, taught] = await Promise.all([catalogue(), request("api/tutorials")]);
  const renderers = await Promise.all(games.map(({ name }) => rendererOf(name)));
  const closing = new AbortController();
  const tables = new MyTables(draw);
  const joinByCode = codeForm(draw);
  const nameless = !settings().name;
  let starting = false;
  /** @type {Promise<void> | undefined} */
  let checking;
  /** @type {Phrase | null} */
  let refusal = null;
  // Whose turn it is will have changed while the phone was in a pocket.
  const lookAgain = () => document.hidden || tables.refresh();
  document.addEventListener("visibilitychange", lookAgain, { signal: closing.signal });

  /** @param {Description} game */
  async function quickPlay({ name: game, default_players: players }) {
    if (starting) return;
    starting = true;
    try {
      await quickGame(game, players, settings().level);
    } catch (error) {
      starting = false;
      refusal = reasonOf(error);
      draw();
    }
  }

  /**
   * @param {Description} game
   * @param {number} place
   */
  function tile(game, place) {
    const { name, min_players: least, max_players: most } = game;
    const emblem = renderers[place]?.emblem ?? [];
    const cards = emblem.map((card, n) =>
      face(card, { vars: { place: n - (emblem.length - 1) / 2 } }),
    );
    const play = {
      "data-quick-play": name,
      "aria-describedby": name,
      onclick: () => quickPlay(game),
    };
    return h(
      "li.tile",
      { key: name },
      h("div.emblem", {}, h("span.fan", {}, cards)),
      h(
        "div.about",
        {},
        h("h2", { id: name }, t(`game.${name}`)),
        h("p", {}, t(`tagline.${name}`)),
        h("p.aside", {}, t("web.home.players", { least, most })),
      ),
      h(
        "div.buttons",
        {},
        h("button.button.primary", play, icon("play"), t("web.home.play")),
        h(
          "button.button",
          { "aria-describedby": name, onclick: () => openRules(name) },
          t("web.rules.title"),
        ),
        taught.games.includes(name) && tutorialLink(name),
      ),
    );
  }

  /** @param {boolean} shared */
  function setUp(shared) {
    whenLoaded(import("../dialogs/setup.js"), (it) => it.openSetup({ games, levels }, shared));
  }

  function together() {
    return h(
      "section.together",
      { "aria-labelledby": "together" },
      h(
        "div.pitch",
        {},
        h("h2", { id: "together" }, t("web.home.together")),
        hasServer && h("p", {}, t("web.home.together-note")),
      ),
      h(
        "div.buttons",
        {},
        hasServer &&
          h(
            "button.button.gold",
            { onclick: () => setUp(false) },
            icon("people"),
            t("web.home.friends"),
          ),
        h("button.button", { onclick: () => setUp(true) }, icon("phone"), t("web.home.one-device")),
      ),
      hasServer ? joinByCode() : h("p.needs-server", {}, t("web.device.needs-server")),
    );
  }

  function draw() {
    if (closing.signal.aborted) return;
    checking ??= tables.refresh();
    setTitle();
    /** @param {string} level */
    const chooseLevel = (level) => changeSettings({ level });
    renderKeepingFocus(
      root,
      h(
        "header.masthead",
        {},
        settingsButton(),
        logo(),
        h("div", {}, h("h1", FOCUS, t("web.title")), h("p", {}, t("web.home.welcome"))),
      ),
      h(
        "main.home",
        {},
        tables.lasting(),
        together(),
        problem(refusal),
        h("ul.tiles", {}, games.map(tile)),
        tables.unfinished(),
        h(
          "div.level",
          {},
          choiceField(t("web.level"), levels, settings().level, chooseLevel, (each) =>
            t(`level.${each}`),
          ),
          languageField(),
          nameless &&
            nameField(
              settings().name,
              (name) => changeSettings({ name }),
              { required: false },
              t("web.home.name"),
            ),
        ),
        h("div.buttons", {}, fileButton(), hasServer && bigScreenLink()),
      ),
      h("footer.aside", {}, t("web.home.promise")),
    );
  }

  return { draw, close: () => closing.abort() };
}

function bigScreenLink() {
  return h("a.button", linkTo("?screen"), icon("screen"), t("web.screen.new"));
}
