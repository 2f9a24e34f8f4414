/**
 * @import {Catalogue, Description, Phrase} from "../types.js"
 * @import {Choices} from "./table-fields.js"
 */
import { h } from "../dom.js";
import { reasonOf } from "../net/answers.js";
import { newTable } from "../net/new-table.js";
import { changeSettings, settings } from "../storage.js";
import { t } from "../texts.js";
import { openDialog, redrawDialog } from "./dialog.js";
import {
  LONGEST_NAME,
  choiceField,
  nameField,
  problem,
  range,
  submits,
  textField,
} from "./fields.js";
import { lastRules, rememberRules } from "./house-rules.js";
import { described, gameFields, matchFields, paceFields, seatRange } from "./table-fields.js";

/**
 * The form for a table of one's own.
 * @param {Catalogue} catalogue
 * @param {boolean} shared Whether everyone plays on this device.
 */
export function openSetup({ games, levels }, shared) {
  const first = /** @type {Description} */ (games[0]);
  /** @type {Choices & {players: number, bots: number, level: string}} */
  const form = {
    game: first.name,
    players: shared ? first.min_players : first.default_players,
    bots: 0,
    level: settings().level,
    to: 1,
    hints: true,
    clock: 0,
    stand_ins: true,
    rules: lastRules(first),
  };
  const names = [settings().name];
  /** @type {Phrase | null} */
  let refusal = null;
  let sending = false;

  const humansHere = () => range(0, shared ? form.players - form.bots - 1 : 0);

  /** @param {Partial<typeof form>} changes */
  function change(changes) {
    Object.assign(form, changes);
    refusal = null;
    form.players = Math.min(form.players, seatRange(games, form).most);
    form.bots = Math.min(form.bots, form.players - 1);
    redrawDialog();
  }

  async function submit() {
    if (sending) return;
    sending = true;
    const { bots, level, ...table } = form;
    const everyone = humansHere().map((place) => names[place] ?? "");
    try {
      await newTable(table, everyone, { bots, level });
      changeSettings({ name: names[0] });
      rememberRules(described(games, table), table.rules);
    } catch (error) {
      refusal = reasonOf(error);
      redrawDialog();
    }
    sending = false;
  }

  /** @param {number} place */
  function playerField(place) {
    const label = t("web.setup.name-of", { number: place + 1 });
    const props = { maxlength: LONGEST_NAME, autocomplete: place ? "off" : "nickname" };
    return textField(label, names[place] ?? "", (name) => (names[place] = name), props);
  }

  function body() {
    const { players, bots, level } = form;
    const { least, most } = seatRange(games, form);
    return h(
      "form.form",
      { id: "settings", ...submits(submit) },
      !shared && nameField(names[0] ?? "", (name) => (names[0] = name)),
      gameFields(games, form, change),
      choiceField(t("web.setup.seats"), range(least, most), players, (count) =>
        change({ players: count }),
      ),
      choiceField(t("web.setup.bots"), range(0, players - 1), bots, (count) =>
        change({ bots: count }),
      ),
      bots > 0 &&
        choiceField(
          t("web.setup.level"),
          levels,
          level,
          (each) => change({ level: each }),
          (each) => t(`level.${each}`),
        ),
      shared && h("div.names", {}, humansHere().map(playerField)),
      matchFields(games, form, change),
      !shared && paceFields(form, change),
    );
  }

  openDialog(() => ({
    title: t(shared ? "web.home.one-device" : "web.home.friends"),
    body: body(),
    foot: [
      problem(refusal),
      h(
        "button.button.primary",
        { type: "submit", form: "settings" },
        t(shared ? "web.lobby.start" : "web.setup.open"),
      ),
    ],
  }));
}
