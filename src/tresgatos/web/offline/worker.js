/**
 * The Web Worker that drives rooms in Python, in place of a server. It takes one step at a time,
 * and stores each before the page hears of it.
 *
 * @typedef {object} OpenTable
 * @property {any} driver A `BrowserDriver`.
 * @property {number} version What the database held when we last read or wrote it.
 * @property {Set<number>} sockets
 * @property {number} [timer]
 */
import { readIfChanged, replaceSnapshot, write } from "./database.js";
import { NotLoaded, startPython } from "./python.js";

/** The page connects again after this, and repeats whatever had no answer. */
const TRY_AGAIN = 1013;

/** @type {Map<string, OpenTable>} */
const tables = new Map();
const otherTabs = new BroadcastChannel("tresgatos.tables");
/** @type {any} */
let routes;
let botDelay = 0;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

onmessage = ({ data }) => later(() => (data.settings ? start(data.settings) : obey(data)));
otherTabs.onmessage = (/** @type {MessageEvent<string>} */ { data: code }) =>
  later(async () => tables.has(code) && catchUp(code));

/** @param {() => Promise<unknown>} task */
function later(task) {
  queue = queue.then(task).catch((error) => {
    if (!(error instanceof NotLoaded)) console.error(error);
    postMessage({ failed: routes || error instanceof NotLoaded ? "not-loaded" : "unsupported" });
    return new Promise(() => {});
  });
}

/** @param {{python: string, download: number, installed: boolean, bot_delay: number}} settings */
async function start(settings) {
  routes = await startPython(settings, (progress) => postMessage({ progress }));
  botDelay = settings.bot_delay;
  postMessage({ ready: true });
}

/** @param {any} order */
async function obey({ id, path, query, body, code, socket, text }) {
  if (path) {
    const ask = (/** @type {any} */ driver) => routes.answer(path, query, body, driver);
    if (path === "api/tables") code = routes.new_device_code();
    let answer = code ? undefined : ask(undefined);
    while (answer === undefined) answer = await step(code, ({ driver }) => ask(driver));
    postMessage({ id, ...JSON.parse(answer) });
  } else if (text) {
    await step(code, ({ driver, sockets }) => {
      if (JSON.parse(text).type === "hello") sockets.add(socket);
      driver.receive(socket, text);
    });
  } else if (tables.has(code)) {
    await step(code, ({ driver, sockets }) => sockets.delete(socket) && driver.close(socket));
  }
}

/**
 * Do something to a table, store it, and then tell the page.
 * @template T
 * @param {string} code
 * @param {(table: OpenTable) => T} work
 * @returns {Promise<T | undefined>} Nothing, if another tab got there first.
 */
async function step(code, work) {
  const table = await catchUp(code);
  table.driver.set_time(Date.now() / 1000);
  const answer = work(table);
  const { row, messages, closed, wake_at: wakeAt } = JSON.parse(table.driver.outcome());
  if (row && !(await store(table, row))) return void drop(code);
  for (const [socket, text] of messages) postMessage({ socket, text });
  for (const [socket, close] of closed) postMessage({ socket, close });
  clearTimeout(table.timer);
  if (wakeAt !== null) {
    const wake = () => later(async () => tables.has(code) && step(code, (it) => it.driver.wake()));
    table.timer = setTimeout(wake, Math.ceil(wakeAt * 1000 - Date.now()));
  }
  return answer;
}

/**
 * The table, read again if another tab has changed it.
 * @param {string} code
 */
async function catchUp(code) {
  const open = tables.get(code);
  const row = await readIfChanged(code, open?.version ?? 0).catch(() => undefined);
  // If the browser has cleared its storage under us, the next write puts the table back.
  if (open && row === null) open.version = 0;
  if (open && !row) return open;
  drop(code);
  const driver = routes.BrowserDriver(code, JSON.stringify(row ?? null), botDelay);
  /** @type {OpenTable} */
  const table = { driver, version: row?.version ?? 0, sockets: new Set() };
  tables.set(code, table);
  return table;
}

/**
 * @param {OpenTable} table
 * @param {import("./database.js").Row} row
 * @returns {Promise<boolean>} Whether play can go on from this row, as it does with no storage.
 */
async function store(table, row) {
  const attempt = () => write(row, table.version);
  try {
    // The snapshot is much the largest thing that we keep, and only saves time.
    if (!(await attempt().catch(() => replaceSnapshot().then(attempt)))) return false;
  } catch {
    postMessage({ saving: false });
    return true;
  }
  table.version = row.version;
  table.driver.written();
  otherTabs.postMessage(row.code);
  postMessage({ saving: true });
  return true;
}

/** @param {string} code */
function drop(code) {
  const table = tables.get(code);
  if (!table) return;
  tables.delete(code);
  clearTimeout(table.timer);
  table.driver.destroy();
  for (const socket of table.sockets) postMessage({ socket, close: TRY_AGAIN });
}
