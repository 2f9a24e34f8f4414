/**
 * Moving a seat to another device, or giving it back to someone who has lost its token.
 * @import {Person} from "../types.js"
 * @import {TableScreen} from "../screens/table.js"
 */
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { reasonOf } from "../net/answers.js";
import { isAway } from "../scene/seats.js";
import { linkField } from "../screens/share.js";
import { t } from "../texts.js";
import { closeDialog, openDialog, redrawDialog } from "./dialog.js";

/**
 * @param {TableScreen} table
 * @param {Person} person
 */
export function handOverButtons(table, person) {
  const { state } = table;
  const { you, host, people } = state;
  const lost = you !== null && you === host ? people.filter((each) => isAway(state, each)) : [];
  const newcomer = !(person.bot || person.playing || person.total.rounds || person.id === you);
  /** @param {Person} owner */
  const giveBack = (owner) =>
    h(
      "button.button",
      { key: owner.id, onclick: () => handOver(table, owner, person.id) },
      icon("turn"),
      t("web.people.give-back", owner),
    );
  const move = { onclick: () => handOver(table, person) };
  return [
    (person.id === you || lost.includes(person)) &&
      h("button.button", move, icon("phone"), t("web.people.hand-over")),
    ...(newcomer && !lost.includes(person) ? lost.map(giveBack) : []),
  ];
}

/**
 * @param {TableScreen} table
 * @param {Person} person
 * @param {number} [to] The newcomer who is really this person. Without one, a link is made.
 */
async function handOver(table, { id, name }, to) {
  const { line } = table;
  try {
    const address = await table.invite.link();
    const { token } = await line.ask({ type: "hand-over", person: id, to });
    // On a shared device, the turn may have passed to someone who mustn't get this link.
    if (line !== table.line) return;
    if (!token) return closeDialog();
    const body = () =>
      h(
        "div.form",
        {},
        h("p", {}, t("web.people.seat-note")),
        id !== line.state?.you && h("p.tip", {}, t("web.people.seat-later", { name })),
        linkField(t("web.people.seat-link"), `${address}#seat=${token}`),
      );
    openDialog(() => ({ title: t("web.people.seat-of", { name }), body: body() }));
  } catch (error) {
    table.refusal = reasonOf(error);
    redrawDialog();
  }
}
