/**
 * A round's end.
 * @import {Person, View} from "../types.js"
 * @import {Scene} from "./scene.js"
 */
import { avatar } from "../cards.js";
import { FOCUS, h } from "../dom.js";
import { sentence, t } from "../texts.js";
import { headline } from "./narrator.js";
import { actionButton } from "./round.js";
import { bubble, score } from "./seats.js";

const CONFETTI = 28;

/** @param {Scene} scene */
export function resultScene(scene) {
  const { state, renderer, owner } = scene;
  const view = /** @type {View} */ (state.view);
  /** @param {Person} person */
  const won = (person) => Number(view.winners.includes(person.seat ?? -1));
  const ranked = [...state.people].sort((a, b) => won(b) - won(a) || b.wins - a.wins);
  const host = state.people.find(({ id }) => id === state.host);
  const next = { "aria-keyshortcuts": "N" };
  return h(
    "div.result",
    {},
    view.winners.includes(view.seat ?? -1) && confetti(),
    h(
      "div.sheet",
      {},
      h(
        "div.outcome",
        {},
        h("div.winners", {}, ranked.filter(won).map(avatar)),
        h("h2", FOCUS, sentence(headline(state))),
        renderer.trophy(view),
        renderer.verdict?.(view).map((reason) => h("p", {}, sentence(reason))),
        state.to > 1 && h("p.aside", {}, t("web.match.to", { count: state.to })),
        scene.note && h("p.problem", {}, sentence(scene.note)),
        h(
          "div.buttons",
          {},
          actionButton(scene, "next-round", t("web.result.next-round"), next),
          actionButton(scene, "rematch", t("web.result.rematch"), next),
          actionButton(scene, "back", t("web.stand-in.back")),
          host && host.id !== state.you && h("p.aside", {}, t("web.result.waiting", host)),
          owner.tools?.(),
        ),
      ),
      h(
        "ol.standings",
        { "aria-label": t("web.result.score") },
        ranked.map((person) =>
          h(
            "li",
            { key: person.id, class: { won: won(person) } },
            h("span.portrait", {}, avatar(person), bubble(scene, person)),
            h(
              "span.who",
              {},
              h("span.name", {}, person.name),
              renderer.standing?.(view, person.seat ?? 0),
            ),
            score(person),
          ),
        ),
      ),
      h("div.afterwards", {}, owner.afterwards?.()),
    ),
  );
}

function confetti() {
  // Steps that share no factor scatter the pieces evenly, the same way at every drawing.
  const pieces = Array.from({ length: CONFETTI }, (_, n) =>
    h("i", { vars: { x: ((n * 37) % 100) / 100, wait: ((n * 13) % 10) / 10 } }),
  );
  return h("div.confetti", { "aria-hidden": true }, pieces);
}
