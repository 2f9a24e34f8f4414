/** @import {Scene} from "../scene/scene.js" */
import { openDialog } from "../dialogs/dialog.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { address } from "../net/api.js";
import { log } from "../scene/round.js";
import { t } from "../texts.js";

/**
 * What can be done with a finished round.
 * @param {string} code
 * @param {Scene} scene
 */
export function afterwards(code, { state, renderer }) {
  const path = `api/tables/${code}/rounds/${state.round}`;
  const review = async () => (await import("../dialogs/review.js")).openReview(path, state);
  const check = async () => (await import("../dialogs/check.js")).openCheck(code, path, state, renderer.ranks);
  const moves = () => openDialog(() => ({ title: t("web.log.title"), body: log(state) }));
  const file = `${state.game}-${code}-${state.round}.json`;
  return [
    state.seat !== null && h("button.button", { onclick: review }, icon("bulb"), t("web.review.title")),
    h("button.button", { onclick: check }, icon("shield"), t("web.check.title")),
    h("button.button", { onclick: moves, "aria-keyshortcuts": "M" }, icon("list"), t("web.log.title")),
    h("a.button", { href: address(path), download: file }, icon("download"), t("web.result.download")),
  ];
}
