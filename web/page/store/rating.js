// The games that count for the person's rating. They outlast the games' own files.

import { ask } from "../requests.js";
import { fixedId } from "./ids.js";
import { SETTING, isSame, wrap } from "./kinds.js";
import { openFixed } from "./records.js";

export const RATING_ID = fixedId("rating");

/**
 * `number` is that of a TSC start, and `time` orders the games.
 * @typedef {RatedGame & { pool: Pool, level: number, variant: string, number: number | null, time: number }} Entry
 */

/** @type {ReturnType<typeof openFixed<Record<string, unknown>, unknown>> | undefined} */
let opened;
const ratingRecord = () => (opened ??= openFixed(RATING_ID, SETTING));

/**
 * Enters a game's result, or strikes it out if the game no longer counts.
 * @param {string} id
 * @param {PlayedGame | null} game
 */
export async function noteResult(id, game) {
  const record = await ratingRecord();
  const known = /** @type {Entry | null} */ (record.view[id] ?? null);
  let entry = null;
  if (game?.rated) {
    const { rated, pool, level, tree } = game;
    const time = known?.time ?? Date.now();
    entry = { ...rated, pool, level, variant: tree.variant, number: tree.number, time };
  }
  // Null, unlike a missing field, wins a merge.
  const value = { ...record.view, [id]: entry };
  if (!isSame(entry, known)) record.put(wrap(value), value);
}

/**
 * The games of one rating, the oldest first, and what they amount to. Null if there are none.
 * @param {Pool} pool
 */
export async function careerIn(pool) {
  const record = await ratingRecord();
  await record.refresh();
  const games = /** @type {(Entry | null)[]} */ (Object.values(record.view))
    .flatMap((entry) => (entry?.pool === pool ? [entry] : []))
    .sort((one, other) => one.time - other.time);
  return games.length ? { games, ...(await ask("rate", { games })) } : null;
}
