/**
 * All that this browser stores, to a file and back.
 * @import {Phrase} from "../types.js"
 */
import { openDialog, redrawDialog } from "../dialogs/dialog.js";
import { problem } from "../dialogs/fields.js";
import { h } from "../dom.js";
import { pickFile, saveFile } from "../files.js";
import { icon } from "../icons.js";
import { Refusal, reasonOf } from "../net/answers.js";
import { reopen } from "../router.js";
import { changeSettings, placeAt, places, remember, settings } from "../storage.js";
import { loadLanguage, phrase, t } from "../texts.js";
import { merge, readAll } from "./database.js";

const FORMAT = 1;
const MOST_MB = 50;

export function openBackup() {
  /** @type {Phrase | null} */
  let trouble = null;
  let done = "";

  /** @param {Promise<string | void>} work */
  async function report(work) {
    [trouble, done] = [null, ""];
    try {
      done = (await work) ?? "";
    } catch (error) {
      trouble = reasonOf(error);
    }
    redrawDialog();
  }

  /** @param {File} file */
  async function restore(file) {
    const count = await importFile(file);
    // The screen behind lists the tables.
    dialog.addEventListener("close", reopen);
    return t("web.backup.imported", { count });
  }

  const save = { onclick: () => report(exportFile()) };
  const open = { onclick: () => pickFile((file) => report(restore(file))) };
  const dialog = openDialog(() => ({
    title: t("web.backup.title"),
    body: h(
      "div.form",
      {},
      h("p", {}, t("web.backup.about")),
      h("button.button.primary", save, icon("download"), t("web.backup.export")),
      h("button.button", open, icon("file"), t("web.backup.import")),
      problem(trouble),
      h("p", { role: "status" }, done),
    ),
  }));
}

/** @param {string} cause */
const refuse = (cause) =>
  Promise.reject(new Refusal(phrase(`web.backup.${cause}`, { most: MOST_MB })));

async function exportFile() {
  const tables = await readAll().catch(() => refuse("no-storage"));
  const day = new Date().toISOString().slice(0, 10);
  saveFile(`tresgatos-${day}.json`, {
    "tresgatos-backup": FORMAT,
    settings: settings(),
    places: Object.fromEntries(places()),
    tables,
  });
}

/**
 * Add the file's tables and seats to those that are here.
 * @param {File} file
 */
async function importFile(file) {
  if (file.size > MOST_MB * 1e6) return refuse("too-big");
  const backup = await textOf(file)
    .then(JSON.parse)
    .catch(() => refuse("unreadable"));
  if (backup?.["tresgatos-backup"] > FORMAT) return refuse("newer");
  if (!isBackup(backup)) return refuse("unreadable");
  await merge(backup.tables).catch(() => refuse("no-storage"));
  // The oldest first, so that they stay in their order.
  for (const [code, place] of Object.entries(backup.places).reverse()) {
    const tokens = [...new Set([...(placeAt(code)?.tokens ?? []), ...place.tokens])];
    remember(code, { ...place, tokens });
  }
  const usual = Object.entries(settings());
  const fitting = usual.filter(([name, value]) => typeof backup.settings[name] === typeof value);
  changeSettings(Object.fromEntries(fitting.map(([name]) => [name, backup.settings[name]])));
  await loadLanguage();
  return backup.tables.length;
}

/**
 * Unlike `file.text()`, this goes by a byte order mark, as an editor on Windows may leave.
 * @param {File} file
 * @returns {Promise<string>}
 */
function textOf(file) {
  return new Promise((resolve, onerror) => {
    const onload = () => resolve(String(reader.result));
    const reader = Object.assign(new FileReader(), { onload, onerror });
    reader.readAsText(file);
  });
}

/** @param {any} file What is inside a table's texts is for the room to judge. */
function isBackup(file) {
  const isText = (/** @type {unknown} */ it) => typeof it === "string";
  const isCode = (/** @type {any} */ it) => isText(it) && /^[A-Z\d]{7}$/.test(it);
  /** @type {(list: unknown, test: (item: any) => boolean) => boolean} */
  const all = (list, test) => Array.isArray(list) && list.every(test);
  const isRound = (/** @type {any} */ it) => Number.isInteger(it?.[0]) && isText(it[1]);
  /** @param {any} it */
  const isRow = (it) =>
    isCode(it?.code) && Number.isInteger(it.version) && isText(it.state) && all(it.rounds, isRound);
  return (
    file?.["tresgatos-backup"] === FORMAT &&
    file.settings instanceof Object &&
    file.places instanceof Object &&
    all(Object.entries(file.places), ([code, it]) => isCode(code) && all(it?.tokens, isText)) &&
    all(file.tables, isRow)
  );
}
