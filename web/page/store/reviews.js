// The reviews that have been made, each under its game's key, and the person's accuracy in them.

import { ask } from "../requests.js";
import { fixedId } from "./ids.js";
import { REVIEW, wrap } from "./kinds.js";
import { Ledger } from "./ledger.js";
import { keepErrors } from "./practice.js";
import { alter, openFixed } from "./records.js";

/**
 * `date` is the game's tag, and `time` orders the games of one day.
 * @typedef {{ accuracy: number, date: string, time: number }} Entry
 */

/** @param {string} key */
const reviewRecord = (key) => openFixed(fixedId(`review-${key}`), REVIEW);

/** @type {Ledger<Entry>} */
export const accuracies = new Ledger("accuracy");

/**
 * The review of a game's main line, if one is stored.
 * @param {Heading} game
 */
export async function storedReview({ key, pgn }) {
  const { view: stored } = await reviewRecord(key);
  return "key" in stored ? ask("recall", { pgn, stored }) : null;
}

/**
 * @param {Heading} game
 * @param {WholeReview} whole
 */
export async function keepReview({ key }, { stored }) {
  (await reviewRecord(key)).put(wrap(stored), stored);
}

/** @param {string} key */
export async function forgetReview(key) {
  const { id, revision } = await reviewRecord(key);
  if (revision !== null) await alter("delete", { id, revision });
}

/**
 * If the person had one side, this keeps their errors as puzzles, and enters their accuracy once the
 * game is finished.
 * @param {Heading} game
 * @param {GameReview} review
 */
export async function learnFrom(game, review) {
  const { key, tags, result, seat } = game;
  if (review.whole) await keepErrors(game, review, seat);
  const accuracy = seat && result !== "*" ? review.sides[seat].accuracy : null;
  if (accuracy === null) return;
  const date = tags.Date ?? "";
  await accuracies.enter(key, (known) => ({ accuracy, date, time: known?.time ?? Date.now() }));
}
