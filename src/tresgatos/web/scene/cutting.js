/**
 * The cut: slide to part the deck, then cut there.
 * @import {Scene} from "./scene.js"
 */
import { avatar, back } from "../cards.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { t } from "../texts.js";
import { clockRing } from "./clock.js";
import { actionButton, banner, standIns } from "./round.js";

const BACKS = 26;
const SEAL_LENGTH = 12;

/** @param {Scene} scene */
export function cuttingScene(scene) {
  const { actions, commitment, dealer } = scene.state;
  const cuts = actions.filter((action) => action.startsWith("cut "));
  const chosen = scene.lit ?? scene.cut ?? cuts[cuts.length >> 1] ?? "";
  const count = Number(chosen.split(" ")[1]);
  const parting = cuts.length ? Math.ceil((count / cuts.length) * (BACKS - 1)) : BACKS;
  const backs = Array.from({ length: BACKS }, (_, place) =>
    back({ vars: { along: place / (BACKS - 1) }, class: { parted: place >= parting } }),
  );
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => {
    scene.lit = null;
    scene.cut = cuts[Number(target.value) - 1] ?? null;
    scene.draw();
  };
  const slider = {
    type: "range",
    min: 1,
    max: cuts.length,
    value: String(cuts.indexOf(chosen) + 1),
    oninput,
  };
  const shuffler = scene.at(dealer ?? 0);
  const [cutter] = scene.awaited();
  const mine = shuffler.id === scene.state.you;
  return h(
    "div.prelude",
    {},
    h("h2", {}, t("web.cut.title")),
    h(
      "p.shuffler",
      {},
      avatar(shuffler),
      t(mine ? "web.cut.shuffled.you" : "web.cut.shuffled", shuffler),
    ),
    h(
      "div.centrepiece",
      {},
      h(
        "div.ribbon",
        { class: { whole: !cuts.length } },
        backs,
        cuts.length > 0 && h("input", { ...slider, "aria-label": t("web.cut.slider") }),
      ),
    ),
    h(
      "div.call",
      {},
      cutter &&
        scene.state.deadline &&
        h("span.portrait", {}, clockRing(scene.state, cutter), avatar(cutter)),
      banner(scene),
      h(
        "div.buttons",
        {},
        actionButton(scene, chosen, t("web.cut.button", { count }), {
          key: "cut",
          "aria-keyshortcuts": "C",
        }),
        standIns(scene),
      ),
      scene.owner.sidelines?.(),
      h("p.aside", {}, icon("shield"), t("web.seal", { seal: commitment?.slice(0, SEAL_LENGTH) })),
    ),
  );
}
