/**
 * A table on a server: this joins the connection to the lobby and the scene.
 * @import {Phrase, Screen, TableState} from "../types.js"
 * @import {Connection} from "../net/connection.js"
 */
import { announce, clearAnnouncements } from "../announcer.js";
import { closeDialog, redrawDialog } from "../dialogs/dialog.js";
import { whenLoaded } from "../dialogs/loading.js";
import { openRules } from "../dialogs/rules.js";
import { FOCUS, all, h, renderKeepingFocus } from "../dom.js";
import { rendererOf } from "../games/renderer.js";
import { iconButton } from "../icons.js";
import { Refusal, reasonOf } from "../net/api.js";
import { Party } from "../net/party.js";
import { go } from "../router.js";
import { movePhrase } from "../scene/hand.js";
import { Scene, choicesIn } from "../scene/scene.js";
import { forget, placeAt, remember } from "../storage.js";
import { phrase, t } from "../texts.js";
import { afterwards } from "./afterwards.js";
import { homeLink, logo, setTitle, settingsButton } from "./chrome.js";
import { curtain } from "./curtain.js";
import { Lobby } from "./lobby.js";
import { openNotice } from "./notice.js";
import { notices } from "./notices.js";
import { reactionButton, showReaction } from "./reactions.js";

/** A line that is mended at once isn't worth a word. */
const PATIENCE_MS = 600;

/** @implements {Screen} */
export class TableScreen {
  /** @type {Scene | undefined} */
  scene;
  /** @type {Screen | undefined} Takes over when the server sends this browser away. */
  #notice;
  #lobby = new Lobby(this);
  #loading = false;
  #closed = false;
  #reconnecting = false;
  #patience = 0;
  /** @type {TableState | undefined} */
  #noted;

  /**
   * @param {HTMLElement} root
   * @param {string} code
   */
  constructor(root, code) {
    this.root = root;
    this.code = code;
    this.party = new Party(code, {
      changed: () => this.#changed(),
      reacted: (person, reaction) => this.scene && showReaction(this.scene, person, reaction),
      ended: (reason) => this.#end(reason),
    });
  }

  /** The line of the person whose turn it is to look at the screen. */
  get line() {
    return /** @type {Connection} */ (this.party.current().line);
  }

  /** @param {string} action */
  async act(action) {
    try {
      await this.line.act(action);
      if (action === "leave") {
        forget(this.code);
        go("");
      }
    } catch (error) {
      if (placeAt(this.code)?.plan) remember(this.code, { plan: null });
      this.scene?.say(reasonOf(error));
      this.draw();
    }
  }

  draw() {
    if (this.#notice) return this.#notice.draw();
    if (this.#closed) return;
    const { root, scene } = this;
    const { line, covered } = this.party.current();
    const state = line?.state;
    const status = h(
      "div.status",
      { role: "status" },
      this.#reconnecting && h("p", {}, t("web.reconnecting")),
    );
    if (!line || !state || !scene || (state.phase === "lobby" && placeAt(this.code)?.plan)) {
      setTitle();
      const waiting = h("main.door", {}, logo(), h("h1.plain", FOCUS, t("web.loading")));
      return renderKeepingFocus(
        root,
        h("div.table", {}, h("header.bar", {}, homeLink()), status, waiting),
      );
    }
    document.body.dataset.phase = state.phase;
    const inLobby = state.phase === "lobby";
    if (inLobby) scene.show(state, line.busy);
    const hadFocus = root.contains(document.activeElement);
    const wasHidden = !scene.root.isConnected;
    let main = h("main.stage", { art: () => scene.root });
    if (inLobby) main = this.#lobby.sketch(scene);
    else if (covered) main = curtain(state, () => this.party.handTo(line));
    renderKeepingFocus(
      root,
      h("div.table", {}, this.#bar(state, scene), status, notices(line, state), main),
    );
    if (covered && !wasHidden) clearAnnouncements();
    if (!inLobby && !covered) scene.show(state, line.busy);
    if (hadFocus && wasHidden === scene.root.isConnected)
      all(root, "main [data-focus]")[0]?.focus();
    setTitle(...(scene.myTurn(state) ? [t("web.turn.tab")] : []), t(`game.${state.game}`));
    redrawDialog();
  }

  close() {
    this.#closed = true;
    clearTimeout(this.#patience);
    this.party.close();
    this.scene?.close();
    delete document.body.dataset.phase;
  }

  /** @param {Phrase} reason */
  #end(reason) {
    this.close();
    closeDialog();
    this.#notice = openNotice(this.root, reason);
    this.draw();
    all(this.root, "[data-focus]")[0]?.focus();
  }

  #changed() {
    if (this.#closed) return;
    const { state, up, busy } = this.line;
    this.#watchLine(up);
    if (state) {
      if (!this.#loading) this.#load(state);
      if (state !== this.#noted) this.#note(state);
      if (!busy) this.#followPlan(state);
    }
    this.draw();
  }

  /** @param {boolean} up */
  #watchLine(up) {
    if (up) {
      if (this.#reconnecting) {
        announce(t("web.reconnected"));
        // The server may have come back open to the home network, with an invitation to show.
        this.#lobby = new Lobby(this);
      }
      clearTimeout(this.#patience);
      this.#patience = 0;
      this.#reconnecting = false;
    } else {
      this.#patience ||= setTimeout(() => {
        this.#reconnecting = true;
        this.draw();
      }, PATIENCE_MS);
    }
  }

  /** @param {TableState} state */
  async #load(state) {
    this.#loading = true;
    const renderer = await rendererOf(state.game).catch(() => null);
    if (this.#closed) return;
    if (!renderer) return this.#end(new Refusal().phrase);
    this.scene = new Scene(renderer, state, {
      act: (action) => this.act(action),
      why: (action) => this.#ask({ type: "why", action }),
      hint: () => this.#ask({ type: "hint" }),
      tools: () => reactionButton(this.line),
      afterwards: () => afterwards(this.code, /** @type {Scene} */ (this.scene)),
    });
    this.draw();
  }

  /** @param {object} question */
  async #ask(question) {
    const { line, scene } = this;
    const asked = scene && choicesIn(scene.state);
    const answer = await line.ask(question).catch((error) => ({ phrase: reasonOf(error) }));
    // An answer about a position that has passed would mislead.
    if (!answer.phrase || !scene || asked !== choicesIn(scene.state)) return;
    if (answer.move)
      scene.light(
        answer.move,
        phrase("web.hint.says", { move: movePhrase(answer.move), reason: answer.phrase }),
      );
    else scene.say(answer.phrase);
  }

  /**
   * Keep what the home page and "Check this deal" will need.
   * @param {TableState} state
   */
  #note(state) {
    this.#noted = state;
    const place = placeAt(this.code);
    if (!place) return;
    const { game, round, commitment, champions, phase } = state;
    const unseen = commitment && phase !== "finished" && place.promise?.round !== round;
    remember(this.code, {
      game,
      over: champions.length > 0,
      ...(unseen && { promise: { round, commitment } }),
    });
  }

  /**
   * Seat the bots that the host asked for, and start if nobody else is expected.
   * @param {TableState} state
   */
  #followPlan({ people, actions }) {
    const plan = placeAt(this.code)?.plan;
    if (!plan) return;
    const addBot = `add-bot ${plan.level}`;
    if (people.filter(({ bot }) => bot).length < plan.bots && actions.includes(addBot))
      this.act(addBot);
    else if (plan.start && actions.includes("start")) this.act("start");
    else remember(this.code, { plan: null });
  }

  /**
   * @param {TableState} state
   * @param {Scene} scene
   */
  #bar({ game, rules, round, to, hints }, scene) {
    const facts = [
      to > 1 && round > 0 && t("web.match.round", { round, count: to }),
      hints && t("web.hints.on"),
    ];
    const showPeople = () =>
      whenLoaded(import("../dialogs/people.js"), (it) => it.openPeople(this));
    return h(
      "header.bar",
      {},
      homeLink(),
      h(
        "div.grow",
        {},
        h("h1", {}, t(`game.${game}`)),
        h("p", {}, facts.filter(Boolean).join(" · ")),
      ),
      iconButton("book", t("web.rules.title"), { onclick: () => openRules(game, rules) }),
      iconButton("people", t("web.people.title"), { onclick: showPeople }),
      settingsButton(scene.renderer.keys),
    );
  }
}
