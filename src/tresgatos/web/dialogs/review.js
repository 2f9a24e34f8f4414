/**
 * The coach's review of one's own decisions in a round.
 * @import {Phrase, TableState} from "../types.js"
 * @typedef {{move: number, played: string, best: string, phrase: Phrase, loss: number, grade: string}} Decision
 * @typedef {{decisions: Decision[], turning_points: number[], left_out: number}} Review
 */
import { h } from "../dom.js";
import { movePhrase } from "../scene/hand.js";
import { language, phrase, sentence, t } from "../texts.js";
import { openAnswer } from "./loading.js";

/**
 * @param {string} round The path of the round's record.
 * @param {TableState} state
 */
export function openReview(round, { seat }) {
  openAnswer("web.review.title", `${round}/review?seat=${seat}`, reviewOf);
}

/** @param {Review} review */
function reviewOf({ decisions, turning_points: points, left_out: count }) {
  if (!decisions.length) return h("p.lead", {}, t("web.review.no-choices"));
  const turning = points.flatMap((move) => decisions.filter((decision) => decision.move === move));
  return h(
    "div.form",
    {},
    turning.length
      ? [h("h3", {}, t("web.review.turning")), h("ol.decisions", {}, turning.map(decisionRow))]
      : h("p.lead", {}, t("web.review.clean")),
    h("p.aside", {}, t("web.review.note")),
    h("h3", {}, t("web.review.all")),
    count > 0 && h("p.aside", {}, t("coach.left-out", { count })),
    h("ol.decisions", {}, decisions.map(decisionRow)),
  );
}

/** @param {Decision} decision */
export function decisionRow({ move, played, best, phrase: reason, loss, grade }) {
  return h(
    "li",
    { key: move, "data-grade": grade },
    h("p.aside", {}, t("web.review.move", { move }), h("span.tag", {}, t(`coach.grade.${grade}`))),
    h("p", {}, h("strong", {}, sentence(movePhrase(played)))),
    played !== best &&
      h("p", {}, sentence(phrase("web.review.better", { move: movePhrase(best) }))),
    h("p", {}, sentence(reason)),
    loss > 0 && h("p.aside", {}, t("web.review.loss", { percent: percent(loss) })),
  );
}

/** @param {number} chance */
export function percent(chance) {
  return chance.toLocaleString(language, { style: "percent", maximumSignificantDigits: 2 });
}
