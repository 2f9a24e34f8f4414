/**
 * The few things that people can say to each other.
 * @import {Connection} from "../net/connection.js"
 * @import {Scene} from "../scene/scene.js"
 */
import { announce } from "../announcer.js";
import { closeDialog, openDialog } from "../dialogs/dialog.js";
import { h } from "../dom.js";
import { iconButton } from "../icons.js";
import { t } from "../texts.js";

/** @type {Record<string, string>} */
const REACTIONS = { wave: "👋", laugh: "😹", wow: "🙀", cry: "😿", clap: "👏", think: "🤔" };

/** @param {Connection} line */
export function reactionButton(line) {
  /** @param {[string, string]} entry */
  function choice([reaction, picture]) {
    const onclick = () => {
      closeDialog();
      line.send({ type: "react", reaction });
    };
    return h(
      "button.button",
      { onclick },
      h("span.emoji", { "aria-hidden": true }, picture),
      t(`web-reaction.${reaction}`),
    );
  }
  const content = () => ({
    title: t("web.react"),
    body: h("div.reactions", {}, Object.entries(REACTIONS).map(choice)),
  });
  return line.token && iconButton("smile", t("web.react"), { onclick: () => openDialog(content) });
}

/**
 * @param {Scene} scene
 * @param {number} person
 * @param {string} reaction
 */
export function showReaction(scene, person, reaction) {
  const name = scene.state.people.find(({ id }) => id === person)?.name;
  const picture = REACTIONS[reaction];
  if (!name || !picture) return;
  scene.pop(person, picture);
  announce(t("web.reacted", { name, reaction }));
}
