/**
 * @import {Connection} from "../net/connection.js"
 * @import {TableState} from "../types.js"
 * @import {TableScreen} from "./table.js"
 */
import { avatar } from "../cards.js";
import { FOCUS, h } from "../dom.js";
import { movePhrase } from "../scene/hand.js";
import { eventPhrase } from "../scene/narrator.js";
import { sentence, t } from "../texts.js";
import { control } from "./controls.js";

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

  /** @param {TableScreen} table */
  sketch(table) {
    const lift = () => table.party.handTo(this.line);
    const button = this.#guarded ? { "aria-disabled": true } : { onclick: lift };
    return curtain(table.state, button, urgentMoves(table));
  }
}

/**
 * The cover comes down the moment that a card is played, and mustn't cost its player a call.
 * @param {TableScreen} table
 */
function urgentMoves(table) {
  return table.party.lines.map((line) => {
    const { state } = line;
    const move = state?.view && table.scene?.renderer.urgent?.(state.view, state.rules);
    if (!move) return null;
    const name = state.people.find(({ id }) => id === state.you)?.name;
    const label = t("web.pass.move", { name, move: movePhrase(move) });
    return control(table, move, label, { look: "button.gold", line });
  });
}

/**
 * @param {TableState} state
 * @param {import("../dom.js").Props} button
 * @param {import("../dom.js").Child} moves
 */
function curtain(state, button, moves) {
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
      moves,
    ),
  );
}
