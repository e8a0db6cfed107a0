// The store of the static site, in IndexedDB. It answers as the server's does: a change names the
// revision that it was made from, and one transaction checks that and makes the change.

import { Refusal } from "./dom.js";
import { releasedItems, removeReleasedItems } from "./released.js";
import { randomWord } from "./text.js";

const DATABASE = "twofold";
const VERSION = 1;
/** A record's revision and time stand apart from its bytes, so that listing reads little. */
const [HEADS, CONTENTS] = ["heads", "contents"];

/** @typedef {{ id: string, revision: string, modified: number }} Head */
/** @typedef {{ heads: IDBObjectStore, contents: IDBObjectStore }} Tables */

/** @type {Promise<IDBDatabase> | null} */
let connection = null;
let hasAskedToPersist = false;
let lastModified = 0;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function outcomeOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const request = indexedDB.open(DATABASE, VERSION);
  request.onupgradeneeded = () => {
    request.result.createObjectStore(HEADS, { keyPath: "id" });
    request.result.createObjectStore(CONTENTS);
  };
  const database = await outcomeOf(request);
  database.onversionchange = database.onclose = () => {
    database.close();
    connection = null;
  };
  return database;
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(tables: Tables) => Promise<T>} use
 * @param {T} [ifSwitchedOff] Such a store is empty, and all changes stay unsaved in their tab.
 */
async function transact(mode, use, ifSwitchedOff) {
  let transaction;
  try {
    const database = await (connection ??= connect());
    transaction = database.transaction([HEADS, CONTENTS], mode, { durability: "strict" });
  } catch (error) {
    connection = null;
    if (Object(error).name === "VersionError") throw new Refusal("a later Twofold is here; reload");
    if (ifSwitchedOff !== undefined) return ifSwitchedOff;
    throw new Refusal("this browser's storage is switched off");
  }
  const ended = new Promise((resolve) => {
    transaction.oncomplete = () => resolve(null);
    transaction.onabort = () => resolve(transaction.error ?? new Error("it was aborted"));
  });
  try {
    const [heads, contents] = [HEADS, CONTENTS].map((name) => transaction.objectStore(name));
    const answer = await use({ heads, contents }).catch((error) => {
      if (!transaction.error) transaction.abort();
      throw error;
    });
    const failure = await ended;
    if (failure) throw failure;
    return answer;
  } catch (error) {
    const { name, message } = Object(transaction.error ?? error);
    const state = name === "QuotaExceededError" ? "is full" : `has failed: ${message}`;
    throw new Refusal(`this browser's storage ${state}`);
  }
}

/**
 * @param {Tables} tables
 * @param {string} id
 * @returns {Promise<Stored | null>}
 */
async function read({ heads, contents }, id) {
  const [head, data] = await Promise.all([heads.get(id), contents.get(id)].map(outcomeOf));
  return head ? { revision: head.revision, data } : null;
}

/**
 * Acts on a record if it has this revision, or with none if it has never been.
 * @param {string} id
 * @param {string | null} revision
 * @param {(tables: Tables, current: Stored | null) => Promise<Outcome>} act
 */
function change(id, revision, act) {
  return transact("readwrite", async (tables) => {
    const current = await read(tables, id);
    const isBinned = !current && (await outcomeOf(tables.heads.count(id.replace(/^\w+/, "bin"))));
    if ((current?.revision ?? null) === revision && !isBinned) return act(tables, current);
    return /** @type {Outcome} */ ({ kind: "conflict", current });
  });
}

/**
 * @param {Tables} tables
 * @param {string} id
 * @param {Stored} stored
 * @returns {Outcome}
 */
function put({ heads, contents }, id, { revision, data }) {
  lastModified = Math.max(Date.now(), lastModified + 1);
  contents.put(data, id);
  heads.put({ id, revision, modified: lastModified });
  return { kind: "done", revision };
}

/** @type {(tables: Tables, id: string) => void} */
const remove = (tables, id) => Object.values(tables).forEach((table) => table.delete(id));

/**
 * Without this a browser may clear the storage of a site that is seldom visited. Firefox asks the
 * person, so it waits until there is something to lose.
 * @param {string} id
 */
function askToPersist(id) {
  if (hasAskedToPersist || id.startsWith("records/setting-")) return;
  hasAskedToPersist = true;
  navigator.storage?.persist?.().catch(() => {});
}

/**
 * @type {{ [Type in StorageRequest["type"]]: (request: BodyOf<StorageRequest, Type>) =>
 *   StorageAnswers[Type] | Promise<StorageAnswers[Type]> }}
 */
const ACTIONS = {
  place: () => null,
  async list() {
    /** @type {Head[]} */
    const all = await transact("readonly", ({ heads }) => outcomeOf(heads.getAll()), []);
    return all.sort((one, other) => other.modified - one.modified).map(({ id }) => id);
  },
  read: ({ id }) => transact("readonly", (tables) => read(tables, id), null),
  write({ id, revision, data }) {
    askToPersist(id);
    return change(id, revision, async (tables) =>
      put(tables, id, { revision: randomWord(), data }),
    );
  },
  move: ({ id, revision, to }) =>
    change(id, revision, async (tables, current) => {
      if (!current || (await outcomeOf(tables.heads.count(to)))) return { kind: "blocked" };
      remove(tables, id);
      return put(tables, to, current);
    }),
  delete: ({ id, revision }) =>
    change(id, revision, async (tables) => (remove(tables, id), { kind: "done", revision })),
  released: releasedItems,
  migrated: removeReleasedItems,
};

/** @type {Host["store"]} */
export const store = async (request) => ACTIONS[request.type](/** @type {never} */ (request));
