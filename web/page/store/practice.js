// The person's progress in puzzles and drills.

import { pairing } from "../names.js";
import { ask } from "../requests.js";
import { Deck } from "./deck.js";
import { Ledger } from "./ledger.js";

/** @typedef {{ exercise: Exercise, played: string, players: string, date: string }} OwnError */
/** @typedef {{ start: string, side: Side, moves: string[] }} MissedLine */

/**
 * The first try at each puzzle, under its identity. A draw is one that was solved with a hint.
 * @type {Ledger<RatedGame & { pool: Pool, time: number }>}
 */
export const puzzleResults = new Ledger("puzzles");

/** @type {Deck<OwnError>} */
export const ownErrors = new Deck("lapses");

/** @type {Deck<MissedLine>} */
export const missedLines = new Deck("drills");

/**
 * The puzzles that count for one rating, the oldest first, and the rating after each.
 * @param {Pool} pool
 */
export async function puzzleCareer(pool) {
  const games = (await puzzleResults.list())
    .filter((entry) => entry.pool === pool)
    .sort((one, other) => one.time - other.time);
  return { games, ratings: games.length ? (await ask("rate", { games })).ratings : [] };
}

/**
 * Makes puzzles of one side's mistakes and blunders, and gives their number.
 * @param {Heading} game
 * @param {WholeReview} review
 * @param {Side | null} side
 */
export async function keepErrors({ tags }, { lapses }, side) {
  const own = lapses.filter((lapse) => lapse.side === side);
  for (const { key, exercise, played } of own) {
    const card = { exercise, played, players: pairing(tags), date: tags.Date ?? "" };
    await ownErrors.add(key, card);
  }
  return own.length;
}
