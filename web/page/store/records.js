// The records of this tab: opening them, listing them, and recovering what was left unsaved.

import { Refusal, tell } from "../dom.js";
import { store } from "../requests.js";
import { randomWord, textOf, toBase64 } from "../text.js";
import { entries, setScope, watchOtherTabs } from "./journal.js";
import { Damaged, kindOf } from "./kinds.js";
import { publish, subscribe } from "./news.js";
import { LiveRecord } from "./record.js";

/**
 * @template View, Change
 * @typedef {import("./kinds.js").Kind<View, Change>} Kind
 */

/**
 * If tabs have left several unsaved versions of one record, the latest stands last.
 * @type {LiveRecord<any, any>[]}
 */
const records = [];

/** A tab that was only reloaded has this long to take back its own unsaved work. */
const RELOAD_MILLISECONDS = 1500;

/** The folder of the games; none on the static site. */
export let gamesFolder = "";

export async function startStore() {
  gamesFolder = (await store("place", {})) ?? "";
  setScope(gamesFolder);
  subscribe(({ id, sender, unsaved }) => {
    for (const record of activeRecords()) {
      if (record.id !== id || record.sender === sender) continue;
      if (unsaved) record.follow(unsaved);
      else record.refresh();
    }
  });
  // No news comes from another browser, another port, or an editor.
  const refreshAll = () => activeRecords().forEach((record) => record.refresh());
  addEventListener("focus", refreshAll);
  addEventListener("offline-change", (event) => Object(event).detail || refreshAll());
  watchOtherTabs((isItsKey) => setTimeout(() => recover(isItsKey), RELOAD_MILLISECONDS));
  await recover(() => true);
}

/**
 * Takes over entries of the journal.
 * @param {(key: string) => boolean} isWanted
 */
async function recover(isWanted) {
  const isHeld = (/** @type {string} */ key) => records.some((one) => one.journalKey === key);
  for (const { key, entry } of entries().filter(({ key }) => isWanted(key) && !isHeld(key))) {
    try {
      const kind = kindOf(entry.id);
      if (!kind) continue;
      const view = await kind.read(entry.text);
      const record = new LiveRecord(entry.id, kind, entry.base, view);
      if (opened(entry.id)?.onChange) records.unshift(record);
      else records.push(record);
      record.recover(key, entry);
    } catch (error) {
      tell(`Unsaved work on ${entry.id} cannot be opened. ${Object(error).message}`, "problem");
    }
  }
}

const activeRecords = () => records.filter((record) => record.onChange || record.isUnsaved);

export const unsavedRecords = () => records.filter((record) => record.isUnsaved);

/** @param {string} id */
const opened = (id) => records.findLast((record) => record.id === id);

/**
 * @template View, Change
 * @param {string} id
 * @param {Kind<View, Change>} kind
 * @param {import("./journal.js").Version} base
 * @param {View} view
 */
function add(id, kind, base, view) {
  const record = new LiveRecord(id, kind, base, view);
  records.push(record);
  return record;
}

/**
 * Null if there is no such record, unless `blank` gives the text that it has until it is changed.
 * @template View, Change
 * @param {string} id
 * @param {Kind<View, Change>} kind
 * @param {string | null} blank
 * @returns {Promise<LiveRecord<View, Change> | null>}
 */
export async function openRecord(id, kind, blank = null) {
  const known = opened(id);
  if (known) {
    if (!known.isUnsaved) await known.refresh();
    return known.isDeleted && kind.copyNews ? null : known;
  }
  const stored = await store("read", { id });
  const text = stored ? textOf(stored.data) : blank;
  if (text === null) return null;
  const view = await kind.read(text);
  const record = opened(id) ?? add(id, kind, { revision: stored?.revision ?? null, text }, view);
  // News of a change may have come while it was being read.
  if (kind.copyNews) record.refresh();
  return record;
}

/**
 * A record that is new, and is not stored until it is changed.
 * @template View, Change
 * @param {string} id
 * @param {Kind<View, Change>} kind
 * @param {string} text
 */
export async function blankRecord(id, kind, text) {
  return add(id, kind, { revision: null, text }, await kind.read(text));
}

/**
 * A record that is new, and is stored as soon as it can be.
 * @template View, Change
 * @param {string} id
 * @param {Kind<View, Change>} kind
 * @param {string} text
 */
export async function createRecord(id, kind, text) {
  const view = await kind.read(text);
  const record = add(id, kind, { revision: null, text: "" }, view);
  record.put(text, view);
  return record;
}

/**
 * A record of which there is only one. A damaged file goes to the bin, and any other that cannot
 * be read stays as it is, while this tab's changes show as unsaved.
 * @template View, Change
 * @param {string} id
 * @param {Kind<View, Change>} kind
 * @returns {Promise<LiveRecord<View, Change>>}
 */
export async function openFixed(id, kind) {
  try {
    const record = await openRecord(id, kind, "");
    if (record) return record;
  } catch (error) {
    tell(`${id} cannot be read. ${Object(error).message}`, "problem");
    const stored = error instanceof Damaged && (await store("read", { id }));
    const to = `bin/damaged-${randomWord()}.json`;
    if (stored) await store("move", { id, revision: stored.revision, to }).catch(() => {});
  }
  return opened(id) ?? blankRecord(id, kind, "");
}

/** Every identity, the latest change first, with those that are not yet stored. */
export async function listRecords() {
  const unsaved = unsavedRecords().map(({ id }) => id);
  return [...new Set([...unsaved.reverse(), ...(await store("list", {}))])];
}

/**
 * A record's bytes, as this tab has them if they are unsaved.
 * @param {string} id
 * @returns {Promise<{ revision: string | null, data: string, isUnsaved?: boolean }>}
 */
export async function readRecord(id) {
  const record = opened(id);
  if (record?.isUnsaved && (record.problem || !(await record.saved()))) {
    return { revision: null, data: toBase64(record.text), isUnsaved: true };
  }
  const stored = await store("read", { id });
  if (!stored) throw new Refusal("It has been deleted in another tab.");
  return stored;
}

/**
 * Writes, moves or deletes a record at once, tells every tab, and gives the outcome.
 * @template {"write" | "move" | "delete"} Type
 * @param {Type} type
 * @param {BodyOf<StorageRequest, Type>} request
 */
export async function alter(type, request) {
  const outcome = await store(type, request);
  if (outcome.kind !== "done") return outcome;
  const { id: from, to } = /** @type {{ id: string, to?: string }} */ (request);
  for (const id of to ? [from, to] : [from]) {
    publish({ id });
    await opened(id)?.refresh();
  }
  return outcome;
}

/**
 * Stores bytes as a new record, and gives its revision; none if the identity is taken.
 * @param {string} id
 * @param {string} data
 * @param {string | null} revision That of the version to replace.
 */
export async function writeData(id, data, revision = null) {
  const outcome = await alter("write", { id, revision, data });
  if (outcome.kind === "done") return outcome.revision;
  // A request is sent again if its answer was lost.
  const current = outcome.kind === "conflict" ? outcome.current : null;
  return current?.data === data ? current.revision : null;
}
