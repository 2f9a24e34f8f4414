/**
 * @import {Connection} from "../net/connection.js"
 * @import {TableState} from "../types.js"
 */
import { avatar } from "../cards.js";
import { FOCUS, h } from "../dom.js";
import { eventPhrase } from "../scene/narrator.js";
import { sentence, t } from "../texts.js";

const LINES = 3;
/** Longer than the gap in a double tap, whose second half would land on the button. */
const GUARD_MS = 600;

/** What covers the cards while the device changes hands. */
export class Curtain {
  #guarded = true;

  /**
   * @param {Connection} line The next person's.
   * @param {() => void} redraw
   */
  constructor(line, redraw) {
    this.line = line;
    setTimeout(() => {
      this.#guarded = false;
      redraw();
    }, GUARD_MS);
  }

  /**
   * @param {TableState} state
   * @param {() => void} lift
   */
  sketch(state, lift) {
    return curtain(state, this.#guarded ? { "aria-disabled": true } : { onclick: lift });
  }
}

/**
 * @param {TableState} state
 * @param {import("../dom.js").Props} button
 */
function curtain(state, button) {
  const person = state.people.find(({ id }) => id === state.you) ?? { id: 0, name: "" };
  // Told as to an onlooker, since whoever passes the device can still see it.
  const news = state.view?.events
    .slice(-LINES)
    .map((event) => eventPhrase({ ...state, seat: null }, event));
  return h(
    "main.door",
    { key: person.id },
    h(
      "div.sheet.curtain",
      {},
      avatar(person),
      h("h2", FOCUS, t("web.pass.title", person)),
      h(
        "ul.aside",
        {},
        news?.map((line) => h("li", {}, sentence(line))),
      ),
      h("button.button.primary", button, t("web.pass.ready", person)),
    ),
  );
}
