/**
 * Before the start: the invitation, and the people who have come.
 * @import {Person, TableState} from "../types.js"
 * @import {Scene} from "../scene/scene.js"
 * @import {TableScreen} from "./table.js"
 */
import { announce } from "../announcer.js";
import { avatar } from "../cards.js";
import { problem, range } from "../dialogs/fields.js";
import { houseRule } from "../dialogs/rules.js";
import { FOCUS, h } from "../dom.js";
import { icon, iconButton } from "../icons.js";
import { address, catalogue, reasonOf, request } from "../net/api.js";
import { actionButton } from "../scene/round.js";
import { absenceOf } from "../scene/seats.js";
import { t } from "../texts.js";
import { linkField } from "./share.js";

export class Lobby {
  /** @type {{url: string | null} | undefined} */
  #invitation;
  /** @type {string | null} What opens the server to phones. Only its own computer is told. */
  #lanCommand = null;
  /** @type {import("../types.js").Description | undefined} */
  #game;
  /** @type {Person[] | undefined} */
  #people;
  #asked = false;

  /** @param {TableScreen} table */
  constructor(table) {
    this.table = table;
  }

  /** @param {Scene} scene */
  sketch(scene) {
    const { state } = scene;
    if (!this.#asked) this.#ask(state.game);
    this.#greet(state.people);
    const free = state.players - state.people.length;
    const host = state.people.find(({ id }) => id === state.host);
    const bots = state.actions.filter((action) => action.startsWith("add-bot"));
    const addBot = bots.map((action) =>
      h(
        "button.button",
        { key: action, ...scene.sends(action) },
        icon("plus"),
        t(`level.${action.split(" ")[1]}`),
      ),
    );
    const waiting = free ? t("web.lobby.free", { count: free }) : t("web.lobby.waiting", host);
    return h(
      "main.lobby",
      {},
      h("section.sheet.invite", {}, h("h2", FOCUS, t("web.lobby.invite")), this.#invite()),
      h(
        "section.sheet",
        {},
        h("h2", {}, t("web.people.title")),
        h(
          "ul.people",
          {},
          state.people.map((person) => personRow(state, person, removeButton(scene, person))),
          range(1, free).map(() => h("li.free", {}, h("span.avatar"), t("web.lobby.free-seat"))),
        ),
        bots.length > 0 &&
          h(
            "fieldset.field",
            {},
            h("legend", {}, t("web.lobby.add-bot")),
            h("div.levels", {}, addBot),
          ),
        h(
          "ul.facts",
          {},
          this.#facts(state).map((fact) => h("li", {}, fact)),
        ),
        problem(scene.note),
        actionButton(scene, "start", t("web.lobby.start")) || h("p.aside", {}, waiting),
        scene.offers("leave") && h("button.button", scene.sends("leave"), t("web.lobby.leave")),
      ),
    );
  }

  /** @param {string} game */
  async #ask(game) {
    this.#asked = true;
    try {
      const invitation = await request(`api/tables/${this.table.code}/invite`);
      if (!invitation.url) this.#lanCommand = (await request("api/lan-command")).command;
      this.#invitation = invitation;
      this.#game = (await catalogue()).games.find(({ name }) => name === game);
    } catch (error) {
      this.table.scene?.say(reasonOf(error));
    }
    this.table.draw();
  }

  /** @param {Person[]} people */
  #greet(people) {
    const known = this.#people ?? people;
    const come = people.filter((person) => !known.some(({ id }) => id === person.id));
    announce(...come.map((person) => t("web.lobby.joined", person)));
    this.#people = people;
  }

  #invite() {
    const { code } = this.table;
    const url = this.#invitation?.url;
    const qr = {
      src: address(`api/tables/${code}/qr.svg`),
      alt: t("web.lobby.qr"),
      width: 220,
      height: 220,
    };
    return [
      url && h("img.qr", qr),
      h(
        "p.table-code",
        {},
        h("span.aside", {}, t("web.lobby.code")),
        h("strong", { translate: "no" }, code),
      ),
      url && linkField(t("web.lobby.link"), url),
      url === null && this.#withoutInvitation(address(`t/${code}`)),
    ];
  }

  /** @param {string} link The table as this browser reaches it. */
  #withoutInvitation(link) {
    if (!this.#lanCommand)
      return [h("p.tip", {}, t("web.lobby.no-address")), linkField(t("web.lobby.link"), link)];
    return [
      h("p.tip", {}, t("web.lobby.local"), h("code", { translate: "no" }, this.#lanCommand)),
      linkField(t("web.lobby.local-link"), link),
    ];
  }

  /** @param {TableState} state */
  #facts({ to, hints, rules }) {
    const changed = Object.entries(rules).filter(
      ([name, value]) => this.#game && this.#game.rules[name]?.default !== value,
    );
    return [
      t("web.match.to", { count: to }),
      t(hints ? "web.hints.on" : "web.hints.off"),
      ...changed.map(houseRule),
    ];
  }
}

/**
 * @param {TableState} state
 * @param {Person} person
 * @param {import("../dom.js").Child} controls
 */
export function personRow(state, person, controls) {
  const roles = [
    person.id === state.you && t("web.seat.you"),
    person.id === state.host && t("web.seat.host"),
    person.bot && t("web.seat.bot", { level: person.bot }),
    absenceOf(state, person),
  ];
  const who = h(
    "span.who",
    {},
    h("span.name", {}, person.name),
    h("span.aside", {}, roles.filter(Boolean).join(" · ")),
  );
  return h("li", { key: person.id }, avatar(person), who, controls);
}

/**
 * @param {Scene} scene
 * @param {Person} person
 */
function removeButton(scene, person) {
  const action = `remove ${person.id}`;
  return (
    scene.offers(action) && iconButton("close", t("web.lobby.remove", person), scene.sends(action))
  );
}
