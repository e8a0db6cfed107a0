// The identities of records. They end in random letters, so none is ever used again.

import { randomWord } from "../text.js";

/**
 * @param {string} separator
 * @param {number} [daysAgo]
 */
export function today(separator, daysAgo = 0) {
  const now = new Date();
  now.setDate(now.getDate() - daysAgo);
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join(separator);
}

/** The same for everyone whose calendar shows today's date, as in 20270104. */
export const dayNumber = () => Number(today(""));

/** @param {"game" | "copy"} word */
export const newGameId = (word = "game") => `games/${word}-${today("-")}-${randomWord()}.pgn`;

/**
 * The records that come from one text share a key, by which they are found again.
 * @param {"analysis" | "file"} kind
 * @param {string} key
 */
export const prefixOf = (kind, key) => `records/${kind}-${key}-`;

/** @param {string} prefix */
export const newRecordId = (prefix) => `${prefix}${randomWord()}.json`;

/**
 * For what a person has only one of, such as a setting.
 * @param {string} name
 */
export const fixedId = (name) => `records/${name}.json`;

/** @param {string} id */
export const nameOf = (id) => id.slice(id.indexOf("/") + 1);

/** @param {string} id */
export const kindName = (id) => (/\.pgn$/i.test(id) ? "game" : nameOf(id).split(/[-.]/)[0]);

/**
 * Whether it is a game that went on beside another version of itself.
 * @param {string} id
 */
export const isCopy = (id) => /^copy-\d{4}-.*\.pgn$/.test(nameOf(id));

/**
 * A new identity for a record that cannot keep its own.
 * @param {string} id
 */
export function spareFor(id) {
  if (kindName(id) === "game") return newGameId("copy");
  return newRecordId(`records/${nameOf(id).replace(/(-\w{10})?\.json$/, "-")}`);
}
