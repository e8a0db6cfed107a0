// The reviews that have been made, each under its game's key, and the person's accuracy in them.

import { ask } from "../requests.js";
import { fixedId } from "./ids.js";
import { REVIEW, SETTING, wrap } from "./kinds.js";
import { alter, openFixed } from "./records.js";

export const ACCURACY_ID = fixedId("accuracy");

/**
 * `date` is the game's tag, and `time` orders the games of one day.
 * @typedef {{ accuracy: number, date: string, time: number }} Entry
 */

/** @param {string} key */
const reviewRecord = (key) => openFixed(fixedId(`review-${key}`), REVIEW);

/** @type {ReturnType<typeof openFixed<Record<string, unknown>, unknown>> | undefined} */
let opened;
const accuracyRecord = () => (opened ??= openFixed(ACCURACY_ID, SETTING));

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
 * Enters the accuracy of a finished game in which the person had one side.
 * @param {Heading} game
 * @param {GameReview} review
 */
export async function noteAccuracy({ key, tags, result }, { sides }) {
  const side = ownSide(tags);
  const accuracy = side && result !== "*" ? sides[side].accuracy : null;
  if (accuracy === null) return;
  const record = await accuracyRecord();
  const known = /** @type {Entry | undefined} */ (record.view[key]);
  const entry = { accuracy, date: tags.Date ?? "", time: known?.time ?? Date.now() };
  const value = { ...record.view, [key]: entry };
  if (known?.accuracy !== accuracy) record.put(wrap(value), value);
}

/** The person's accuracy by the keys of their games. */
export async function accuracies() {
  const record = await accuracyRecord();
  await record.refresh();
  return /** @type {Record<string, Entry>} */ (record.view);
}

/**
 * @param {Heading["tags"]} tags
 * @returns {Side | null}
 */
function ownSide({ WhiteType, BlackType, Seat }) {
  if (WhiteType === "human" && BlackType === "program") return "white";
  if (WhiteType === "program" && BlackType === "human") return "black";
  const seat = Seat?.toLowerCase();
  return seat === "white" || seat === "black" ? seat : null;
}
