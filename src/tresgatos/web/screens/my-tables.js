/**
 * The home page's lists of the tables at which this browser has a seat.
 * @import {Place} from "../storage.js"
 * @typedef {[string, Place]} Entry
 */
import { h } from "../dom.js";
import { icon, iconButton } from "../icons.js";
import { Refusal } from "../net/answers.js";
import { request } from "../net/api.js";
import { linkTo } from "../router.js";
import { forget, placeAt, places, remember } from "../storage.js";
import { language, t } from "../texts.js";

/** Beyond those that are kept or wait for a move. */
const MOST_LISTED = 6;
const MOST_ASKED_ABOUT = 20;

export class MyTables {
  /** @type {Set<string>} The codes of those that wait for someone at this device. */
  #waiting = new Set();

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  /** Tables move on, end and expire while this browser is away. */
  async refresh() {
    const shared = shown().filter(
      ([, { quick, kept, over, you }]) => kept || (!quick && (!over || you)),
    );
    const asked = [...keptFirst(shared).slice(0, MOST_ASKED_ABOUT), ...this.#quickGames()];
    for (const [code] of asked) {
      try {
        const { game, over, title, kept, waiting } = await request(`api/tables/${code}`);
        const place = placeAt(code);
        if (place) remember(code, { game, over, title, kept, seen: place.seen });
        if (place?.you?.some((id) => waiting.includes(id))) this.#waiting.add(code);
        else this.#waiting.delete(code);
      } catch (error) {
        if (error instanceof Refusal && error.status === 404) forget(code);
      }
      this.redraw();
    }
  }

  /** Those that other people share, and those that are kept. */
  lasting() {
    const tables = shown().filter(([, { quick, kept, over }]) => kept || !(quick || over));
    const pressing = tables.filter(([code, { kept }]) => kept || this.#waiting.has(code));
    const rest = tables.filter((entry) => !pressing.includes(entry)).slice(0, MOST_LISTED);
    return this.#list("lasting", t("web.home.tables"), [...keptFirst(pressing), ...rest]);
  }

  unfinished() {
    return this.#list("unfinished", t("web.home.unfinished"), this.#quickGames());
  }

  #quickGames() {
    return shown()
      .filter(([, { quick, kept, over }]) => quick && !kept && !over)
      .slice(0, MOST_LISTED);
  }

  /**
   * @param {string} id
   * @param {string} title
   * @param {Entry[]} entries
   */
  #list(id, title, entries) {
    const rows = entries.map((entry) => this.#row(entry));
    const props = { key: id, "aria-labelledby": id };
    return (
      rows.length > 0 && h("section.my-tables", props, h("h2", { id }, title), h("ul", {}, rows))
    );
  }

  /** @param {Entry} entry */
  #row([code, { game, seen, title, kept, quick }]) {
    const when = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });
    const hide = () => {
      remember(code, { hidden: true, seen });
      this.redraw();
    };
    const turn = !quick && this.#waiting.has(code);
    const name = t(`game.${game}`);
    return h(
      "li",
      { key: code, class: { turn } },
      h(
        "a",
        linkTo(`t/${code}`),
        icon(kept ? "star" : "play"),
        h(
          "span.who",
          {},
          h("span.name", {}, title ?? name),
          h("span.aside", {}, `${code} · ${title ? name : when.format(seen)}`),
        ),
        turn && h("span.tag.loud", {}, t("web.home.your-turn")),
      ),
      !kept && iconButton("close", t("web.home.hide", { code }), { onclick: hide }),
    );
  }
}

function shown() {
  return places().filter(([, { game, hidden, kept }]) => game && (kept || !hidden));
}

/** @param {Entry[]} entries */
function keptFirst(entries) {
  return [...entries].sort(([, a], [, b]) => Number(b.kept ?? false) - Number(a.kept ?? false));
}
