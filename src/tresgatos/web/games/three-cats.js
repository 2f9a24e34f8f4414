/**
 * @import {View} from "../types.js"
 * @import {Renderer} from "./renderer.js"
 * @typedef {View & {direction: number, penalty: number, called: boolean[], drawn: string | null}} CatsView
 */
import { liveFace, spread } from "../cards.js";
import { h } from "../dom.js";
import { hand, playableCard } from "../scene/hand.js";
import { discards, stock } from "../scene/piles.js";
import { actionButton } from "../scene/round.js";
import { phrase, t } from "../texts.js";

/** @type {Record<string, string>} */
const BUBBLES = {
  skipped: "web.cats.skipped",
  reversed: "web.cats.reversed",
  forgot: "web.cats.forgot",
  passed: "web.move.pass",
  caught: "web.cats.caught",
};

/** @type {Renderer<CatsView>} */
export default {
  ranks: "6789TJQKA",
  emblem: ["JC", "QH", "KS"],
  keys: {
    D: "web.move.draw",
    P: "web.move.pass",
    L: "web.move.last-card",
    G: "web.cats.catch-key",
  },
  asides: ["called", "catches", "caught"],
  sounds: { called: "call", "drew-penalty": "penalty" },

  middle(scene, view) {
    const { penalty } = view;
    const label = t("web.cats.penalty", { count: penalty });
    const badge = h(
      "span.penalty",
      { key: penalty, role: "img", "aria-label": label, vars: { penalty } },
      `+${penalty}`,
    );
    const owed = penalty > 0 && scene.myTurn();
    return [
      stock(scene, view, owed ? t("web.cats.draw-penalty", { count: penalty }) : undefined),
      h("div.pile", {}, discards(view, penalty > 0 && badge)),
    ];
  },

  hand(scene, view) {
    const looks = { dimmable: scene.myTurn() };
    return hand(view.hand.map((card) => playableCard(scene, card, "play", { looks })));
  },

  buttons: (scene) => [
    actionButton(scene, "last-card", t("web.move.last-card"), {
      "aria-keyshortcuts": "L",
      "data-shout": "",
    }),
    actionButton(scene, "pass", t("web.move.pass"), { "aria-keyshortcuts": "P" }),
  ],

  chance({ legal_moves: moves }, nameOf) {
    const move = moves.find((each) => each.startsWith("catch "));
    if (!move) return null;
    const name = nameOf(Number(move.split(" ")[1]));
    return { move, reason: phrase("web.cats.slipped", { name }), key: "G" };
  },

  urgent: ({ legal_moves: moves }, rules) =>
    rules.catch_last_card && moves.includes("last-card") ? "last-card" : null,

  prompt({ penalty, drawn, hand: cards, legal_moves: moves }) {
    const canPlay = moves.some((move) => move.startsWith("play"));
    if (canPlay && moves.includes("last-card")) return phrase("web.cats.call-first");
    // A house rule can forbid a last card that matches, or that is an Ace.
    const stuck = cards.length === 1 && !canPlay && moves.includes("draw");
    if (stuck) return phrase("web.cats.stuck");
    if (penalty) return phrase(canPlay ? "web.cats.answer" : "web.cats.pay", { count: penalty });
    if (drawn) return phrase("web.cats.drawn", { card: drawn });
    if (moves.includes("pass")) return phrase(canPlay ? "web.cats.play-or-pass" : "web.cats.pass");
    return phrase(canPlay ? "web.cats.play" : "web.cats.draw");
  },

  describe: ({ penalty, direction, called }, nameOf) => [
    ...(penalty ? [phrase("web.cats.penalty", { count: penalty })] : []),
    phrase(direction > 0 ? "web.read.clockwise" : "web.read.counterclockwise"),
    ...called.flatMap((has, seat) =>
      has ? [phrase("web.cats.called", { name: nameOf(seat) })] : [],
    ),
  ],

  direction: (view) => view.direction,
  tag: (view, seat) => (view.called[seat] ? t("web.move.last-card") : null),

  bubble({ kind, count }, previous) {
    const caught = previous?.kind === "caught";
    if (kind === "drew-penalty") return caught ? `${t("web.cats.caught")} +${count}` : `+${count}`;
    return BUBBLES[kind] ? t(BUBBLES[kind]) : null;
  },

  trophy: ({ top }) => top && spread([top], liveFace),

  standing({ hand_sizes: sizes }, seat) {
    return Boolean(sizes[seat]) && h("span.aside", {}, t("web.cats.left", { count: sizes[seat] }));
  },
};
