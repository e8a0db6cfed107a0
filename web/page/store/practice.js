// The person's progress in puzzles and drills.

import { pairing } from "../names.js";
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
 * Makes puzzles of one side's mistakes and blunders, and gives their number.
 * @param {Heading} game
 * @param {GameReview} review
 * @param {Side | null} side
 */
export async function keepErrors({ tags }, { verdicts }, side) {
  const own = verdicts.flatMap(({ judgement, lapse }) =>
    judgement !== "inaccuracy" && lapse?.side === side ? [lapse] : [],
  );
  for (const { key, exercise, played } of own) {
    const card = { exercise, played, players: pairing(tags), date: tags.Date ?? "" };
    await ownErrors.add(key, card);
  }
  return own.length;
}
