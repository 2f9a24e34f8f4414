/**
 * Who is at the table, and what the host can do for them.
 * @import {Person, Phrase} from "../types.js"
 * @import {Scene} from "../scene/scene.js"
 * @import {TableScreen} from "../screens/table.js"
 */
import { h } from "../dom.js";
import { address, reasonOf, request } from "../net/api.js";
import { actionButton } from "../scene/round.js";
import { isAway, score } from "../scene/seats.js";
import { personRow } from "../screens/lobby.js";
import { linkField } from "../screens/share.js";
import { t } from "../texts.js";
import { openDialog, redrawDialog } from "./dialog.js";
import { problem } from "./fields.js";

/** @param {TableScreen} table */
export async function openPeople(table) {
  const scene = /** @type {Scene} */ (table.scene);
  let link = address(`t/${table.code}`);
  /** @type {Phrase | null} */
  let refusal = null;

  /** @param {Person} person */
  async function handOver({ id, name }) {
    try {
      const { token } = await table.line.ask({ type: "hand-over", person: id });
      const body = () => [
        h("p", {}, t("web.people.seat-note")),
        id !== scene.state.you && h("p.tip", {}, t("web.people.seat-later", { name })),
        linkField(t("web.people.seat-link"), `${link}#seat=${token}`),
      ];
      openDialog(() => ({
        title: t("web.people.seat-of", { name }),
        body: h("div.form", {}, body()),
      }));
    } catch (error) {
      refusal = reasonOf(error);
      redrawDialog();
    }
  }

  /** @param {Person} person */
  function controls(person) {
    const { state } = scene;
    const movable = person.id === state.you || (state.you === state.host && isAway(state, person));
    const buttons = [
      actionButton(scene, `stand-in ${person.id}`, t("web.stand-in.call", person)),
      movable && h("button.button", { onclick: () => handOver(person) }, t("web.people.hand-over")),
    ];
    return [score(person), buttons.some(Boolean) && h("div.buttons", {}, buttons)];
  }

  function body() {
    const { state } = scene;
    return h(
      "div.form",
      {},
      h(
        "ul.people",
        {},
        state.people.map((person) => personRow(state, person, controls(person))),
      ),
      problem(refusal),
      h(
        "ul.facts",
        {},
        h("li", {}, t("web.match.to", { count: state.to })),
        h("li", {}, t(state.hints ? "web.hints.on" : "web.hints.off")),
      ),
      linkField(t(state.phase === "lobby" ? "web.lobby.link" : "web.people.watch-link"), link),
      state.commitment && [
        h("h3", {}, t("web.check.seal")),
        h("p.aside", {}, t("web.people.seal-note")),
        h("code", {}, state.commitment),
      ],
    );
  }

  openDialog(() => ({ title: t("web.people.title"), body: body() }));
  try {
    link = (await request(`api/tables/${table.code}/invite`)).url ?? link;
  } catch (error) {
    refusal = reasonOf(error);
  }
  redrawDialog();
}
