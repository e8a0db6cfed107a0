// The games that count for the person's rating. They outlast the games' own files.

import { ask } from "../requests.js";
import { Ledger } from "./ledger.js";

/**
 * `number` is that of a TSC start, and `time` orders the games.
 * @typedef {RatedGame & { pool: Pool, level: number, variant: string, number: number | null, time: number }} Entry
 */

/** @type {Ledger<Entry>} */
export const ratedGames = new Ledger("rating");

/**
 * Enters a game's result, or strikes it out if the game no longer counts.
 * @param {string} id
 * @param {PlayedGame | null} game
 */
export function noteResult(id, game) {
  return ratedGames.enter(id, (known) => {
    if (!game?.rated || !game.pool) return null;
    const { rated, pool, level, tree } = game;
    const time = known?.time ?? Date.now();
    return { ...rated, pool, level, variant: tree.variant, number: tree.number, time };
  });
}

/**
 * The games or puzzles of one rating, the oldest first, and what they amount to. Null if there are
 * none.
 * @template {RatedGame & { pool: Pool, time: number }} Result
 * @param {Pool} pool
 * @param {Ledger<Result>} results
 */
export async function careerIn(pool, results) {
  const games = (await results.list())
    .filter((entry) => entry.pool === pool)
    .sort((one, other) => one.time - other.time);
  return games.length ? { games, ...(await ask("rate", { games })) } : null;
}
