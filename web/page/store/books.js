// The books that the explorer can show besides the theory: the person's own, and that of their games.

import { Refusal } from "../dom.js";
import { ask } from "../requests.js";
import { fingerprint, randomWord, textOf, toBase64 } from "../text.js";
import { fixedId, kindName } from "./ids.js";
import { BOOK, unwrap, wrap } from "./kinds.js";
import { listRecords, openFixed, readRecord } from "./records.js";

/** @typedef {{ name: string, key: string, data: string }} OwnBook */

/** In Base64 it still fits into a record. */
const LARGEST_MEGABYTES = 10;

const bookRecord = () => openFixed(fixedId("book"), BOOK);

/**
 * @param {OwnBook} book
 * @param {Place} place
 */
export async function explore({ key, data }, place) {
  const known = await ask("explore", { ...place, key });
  return known ?? /** @type {Explored} */ (await ask("explore", { ...place, key, data }));
}

/** @returns {Promise<OwnBook | null>} */
export async function storedBook() {
  const { name = "", data } = (await bookRecord()).view;
  return data ? { name, key: fingerprint(data), data } : null;
}

/**
 * It replaces the earlier one only if it can be read.
 * @param {File} file
 * @param {Place} place
 */
export async function keepBook(file, place) {
  if (file.size > LARGEST_MEGABYTES << 20) {
    const advice = "`twofold book show` reads books of any size.";
    throw new Refusal(`The book is over the limit of ${LARGEST_MEGABYTES} MB. ${advice}`);
  }
  const book = { name: file.name, data: toBase64(new Uint8Array(await file.arrayBuffer())) };
  await explore({ ...book, key: fingerprint(book.data) }, place);
  (await bookRecord()).put(wrap(book), book);
}

/**
 * @param {Side | null} side
 * @param {import("../requests.js").JobSlot} slot
 * @returns {Promise<OwnBook>}
 */
export async function bookOfGames(side, slot) {
  const ids = (await listRecords()).filter((id) => !id.startsWith("bin/"));
  // A record that cannot be read says so on its card under Games.
  const files = await Promise.all(ids.map((id) => gamesIn(id).catch(() => [])));
  const data = await slot.run("gather", { files: files.flat(), side });
  return { name: "", key: randomWord(), data };
}

/**
 * An analysis counts if it is the only copy of a finished game, as one that was pasted is.
 * @param {string} id
 * @returns {Promise<Upload[]>}
 */
async function gamesIn(id) {
  if (!["game", "file", "analysis"].includes(kindName(id))) return [];
  const stored = await readRecord(id);
  if (kindName(id) === "game") return [{ data: stored.data }];
  const { data, like, options, pgn, source, file } = unwrap(textOf(stored.data));
  if (kindName(id) === "file") return [{ data, like, options }];
  return source || file || pgn.includes('[Result "*"]') ? [] : [{ data: toBase64(pgn) }];
}
