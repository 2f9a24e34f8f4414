/** @import {Description, Phrase, Screen} from "../types.js" */
import { face } from "../cards.js";
import { choiceField, problem, submits, textField } from "../dialogs/fields.js";
import { languageField } from "../dialogs/language.js";
import { whenLoaded } from "../dialogs/loading.js";
import { openRules } from "../dialogs/rules.js";
import { FOCUS, h, renderKeepingFocus } from "../dom.js";
import { rendererOf } from "../games/renderer.js";
import { icon, iconButton } from "../icons.js";
import { fileButton, tutorialLink } from "../learn/offers.js";
import { Refusal, catalogue, reasonOf, request } from "../net/api.js";
import { newTable } from "../net/new-table.js";
import { go, linkTo } from "../router.js";
import { changeSettings, forget, places, remember, settings } from "../storage.js";
import { language, t } from "../texts.js";
import { logo, setTitle, settingsButton } from "./chrome.js";

const MOST_LISTED = 6;

/**
 * @param {HTMLElement} root
 * @returns {Promise<Screen>}
 */
export async function openHome(root) {
  const [{ games, levels }, taught] = await Promise.all([catalogue(), request("api/tutorials")]);
  const renderers = await Promise.all(games.map(({ name }) => rendererOf(name)));
  let closed = false;
  let starting = false;
  /** @type {Promise<void> | undefined} */
  let checking;
  let code = "";
  /** @type {{start?: Phrase, code?: Phrase}} */
  let refusals = {};

  /** @param {Description} game */
  async function quickPlay({ name: game, default_players: players }) {
    if (starting) return;
    starting = true;
    const { name, level } = settings();
    try {
      await newTable({ game, players, hints: true }, [name || t("web.guest")], players - 1, level);
    } catch (error) {
      starting = false;
      refusals = { start: reasonOf(error) };
      draw();
    }
  }

  async function enterCode() {
    // People paste the whole link as often as they type the code.
    const typed = encodeURIComponent(
      code.replace(/^.*\/t\/|[?#].*$|[^\p{L}\d]/gu, "").toUpperCase() || "-",
    );
    try {
      go(`t/${(await request(`api/tables/${typed}`)).code}`);
    } catch (error) {
      refusals = { code: reasonOf(error) };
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

  function draw() {
    if (closed) return;
    checking ??= dropEndedTables().then(draw);
    setTitle();
    /** @param {string} level */
    const chooseLevel = (level) => changeSettings({ level });
    const codeProps = { autocapitalize: "characters", autocomplete: "off", spellcheck: "false" };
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
        unfinished(draw),
        problem(refusals.start ?? null),
        h("ul.tiles", {}, games.map(tile)),
        h(
          "div.level",
          {},
          choiceField(t("web.level"), levels, settings().level, chooseLevel, (each) =>
            t(`level.${each}`),
          ),
          languageField(),
        ),
        h(
          "section.together",
          { "aria-labelledby": "together" },
          h(
            "div",
            {},
            h("h2", { id: "together" }, t("web.home.together")),
            h("p", {}, t("web.home.together-note")),
          ),
          h(
            "div.buttons",
            {},
            h(
              "button.button.gold",
              { onclick: () => setUp(false) },
              icon("people"),
              t("web.home.friends"),
            ),
            h(
              "button.button",
              { onclick: () => setUp(true) },
              icon("phone"),
              t("web.home.one-device"),
            ),
          ),
          h(
            "form.code-form",
            submits(enterCode),
            textField(t("web.home.code"), code, (typed) => (code = typed), codeProps),
            h("button.button", { type: "submit" }, t("web.home.join")),
            problem(refusals.code ?? null),
          ),
        ),
        h("div.buttons", {}, fileButton()),
      ),
      h("footer.aside", {}, t("web.home.promise")),
    );
  }

  return { draw, close: () => (closed = true) };
}

function openPlaces() {
  return places()
    .filter(([, place]) => place.game && !place.over)
    .slice(0, MOST_LISTED);
}

/** Tables end and expire while this browser is away. */
async function dropEndedTables() {
  for (const [code] of openPlaces()) {
    try {
      if ((await request(`api/tables/${code}`)).over) remember(code, { over: true });
    } catch (error) {
      if (error instanceof Refusal && error.status === 404) forget(code);
    }
  }
}

/** @param {() => void} redraw */
function unfinished(redraw) {
  const when = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });
  const rows = openPlaces().map(([code, { game, seen }]) => {
    const hide = () => {
      remember(code, { over: true });
      redraw();
    };
    return h(
      "li",
      { key: code },
      h(
        "a",
        linkTo(`t/${code}`),
        icon("play"),
        h(
          "span",
          {},
          h("strong", {}, t(`game.${game}`)),
          h("span.aside", {}, `${code} · ${when.format(seen)}`),
        ),
      ),
      iconButton("close", t("web.home.hide", { code }), { onclick: hide }),
    );
  });
  const title = h("h2", { id: "unfinished" }, t("web.home.unfinished"));
  return (
    rows.length > 0 &&
    h("section.unfinished", { "aria-labelledby": "unfinished" }, title, h("ul", {}, rows))
  );
}
