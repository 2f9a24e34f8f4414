/** @import {TableState} from "../types.js" */
import { avatar } from "../cards.js";
import { FOCUS, h } from "../dom.js";
import { eventPhrase } from "../scene/narrator.js";
import { sentence, t } from "../texts.js";

const LINES = 3;

/**
 * What covers the cards while the device changes hands.
 * @param {TableState} state The next person's.
 * @param {() => void} lift
 */
export function curtain(state, lift) {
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
      h("button.button.primary", { onclick: lift }, t("web.pass.ready", person)),
    ),
  );
}
