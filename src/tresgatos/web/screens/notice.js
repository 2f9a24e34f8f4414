/** @import {Phrase, Screen} from "../types.js" */
import { FOCUS, h, render } from "../dom.js";
import { linkTo } from "../router.js";
import { sentence, t } from "../texts.js";
import { logo, setTitle } from "./chrome.js";

/**
 * A dead end, with its reason and the way home.
 * @param {HTMLElement} root
 * @param {Phrase} reason
 * @returns {Screen}
 */
export function openNotice(root, reason) {
  function draw() {
    setTitle();
    const home = h("a.button.primary", linkTo(""), t("web.home"));
    render(
      root,
      h("main.door", {}, h("div.sheet", {}, logo(), h("h1.plain", FOCUS, sentence(reason)), home)),
    );
  }
  return { draw };
}
