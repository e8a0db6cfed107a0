// Games and settings in the browser's own storage, with an item for each.

import { Refusal, tell } from "./dom.js";
import { toBase64 } from "./files.js";

/** Keys begin with the format's name and version. */
const GAME = "twofold-1/game/";
const SETTING = "twofold-1/setting/";

/** @typedef {{ text: string, modified: number }} KeptGame */

/** @type {Record<string, string> | undefined} */
let opened;

function items() {
  try {
    opened ??= /** @type {Record<string, string>} */ (localStorage ?? switchedOff());
  } catch {
    opened = switchedOff();
  }
  return opened;
}

function switchedOff() {
  const advice = "Games last only until this tab closes, so download any that you would miss.";
  tell(`This browser's storage is switched off. ${advice}`, "problem");
  return {};
}

/** @param {string} prefix */
function namesUnder(prefix) {
  const keys = Object.keys(items()).filter((key) => key.startsWith(prefix));
  return keys.map((key) => key.slice(prefix.length));
}

/**
 * Nothing if the item is missing or damaged.
 * @param {string} key
 */
function get(key) {
  try {
    return JSON.parse(items()[key]);
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
function put(key, value) {
  try {
    items()[key] = JSON.stringify(value);
  } catch {
    throw new Refusal(
      "This browser's storage is full, so nothing is saved. Download and delete some games.",
    );
  }
}

/** @type {(name: string) => KeptGame | undefined} */
const game = (name) => get(GAME + name);

function unusedName() {
  const numbers = namesUnder(GAME).map((name) => Number(name.match(/\d+/)));
  return `game-${numbers.reduce((most, number) => Math.max(most, number), 0) + 1}.pgn`;
}

/**
 * These do what the server's do. A game's time of change serves as its revision.
 * @type {{ [Type in keyof StorageRequests]: (request: StorageRequests[Type][0]) =>
 *   StorageRequests[Type][1] | Promise<StorageRequests[Type][1]> }}
 */
const ACTIONS = {
  settings: () => Object.fromEntries(namesUnder(SETTING).map((key) => [key, get(SETTING + key)])),
  set({ key, value }) {
    put(SETTING + key, value);
    return null;
  },
  list() {
    const times = new Map(namesUnder(GAME).map((name) => [name, game(name)?.modified ?? 0]));
    const newestFirst = [...times].sort(([, first], [, second]) => second - first);
    return { folder: null, names: newestFirst.map(([name]) => name) };
  },
  async read({ name }) {
    const { text, modified } = game(name) ?? {};
    if (text === undefined) throw new Refusal(`There is no game "${name}".`);
    return { data: await toBase64(new Blob([text])), revision: String(modified) };
  },
  write({ over, text }) {
    const kept = over ? game(over.name) : undefined;
    const isReplaceable =
      over && kept && (String(kept.modified) === over.revision || kept.text === text);
    const name = isReplaceable ? over.name : unusedName();
    const modified = Math.max(Date.now(), (kept?.modified ?? 0) + 1);
    put(GAME + name, { text, modified });
    return { name, revision: String(modified) };
  },
  delete({ name }) {
    delete items()[GAME + name];
    return null;
  },
};

/** @type {Host["store"]} */
export const store = async (request) => ACTIONS[request.type](/** @type {never} */ (request));
