/**
 * @import {Connection} from "../net/connection.js"
 * @import {TableState} from "../types.js"
 */
import { h } from "../dom.js";
import { sentence, t } from "../texts.js";

/**
 * What everyone should know for as long as it lasts.
 * @param {Connection} line
 * @param {TableState} state
 */
export function notices({ token }, { people, you, stalled, hand_overs: handOvers = [] }) {
  /** @param {number} person */
  const nameOf = (person) => people.find(({ id }) => id === person)?.name ?? t("web.seat.host");
  const moving =
    token && you === null
      ? [t("web.hand-over.waiting")]
      : handOvers.map(({ person, by }) =>
          t("web.hand-over.moving", { name: nameOf(person), host: nameOf(by) }),
        );
  return h(
    "div.notices",
    { role: "status" },
    stalled && h("p", {}, t("web.stalled"), " ", sentence(stalled.phrase)),
    moving.map((text) => h("p", {}, text)),
  );
}
