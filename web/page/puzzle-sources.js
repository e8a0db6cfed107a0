// Which puzzle comes next: one near the person's rating, the day's, or an error of their own.

import { counted, known } from "./names.js";
import { bandOf, themeTitle } from "./parts/puzzle-options.js";
import { ask } from "./requests.js";
import { whenDue } from "./store/deck.js";
import { dayNumber, today } from "./store/ids.js";
import { recallInTab, rememberInTab } from "./store/journal.js";
import { ownErrors, puzzleResults } from "./store/practice.js";
import { careerIn } from "./store/rating.js";

/**
 * `before` and `after` say what it is, while it is being solved and once it is over.
 * @typedef {import("./solving.js").Task & { key: string, isRated?: boolean, before: string, after: string }} Offer
 */
/** @typedef {{ title: string, advice: string }} NoOffer */

const FIRST_RATING = 1000;
/** A puzzle is drawn from this far to either side of the person's rating. */
const SPREAD = 120;
const DAILY_RATINGS = [1200, 1700];
/** A prime, so that the days do not walk through the puzzles in order. */
const DAILY_STRIDE = 7919;

/** @type {Partial<Record<Pool, PuzzleEntry[]>>} */
const shelves = {};

/** @param {Pool} pool */
export async function puzzlesOf(pool) {
  return (shelves[pool] ??= await ask("puzzles", { pool }));
}

/**
 * The one that this tab left unfinished comes again, unless it is skipped.
 * @param {Pool} pool
 * @param {{ theme: string, band: string }} filters
 * @param {string} skipped
 * @returns {Promise<Offer | NoOffer>}
 */
export async function ratedPuzzle(pool, { theme, band }, skipped) {
  const [all, career] = await Promise.all([puzzlesOf(pool), careerIn(pool, puzzleResults)]);
  const tried = await puzzleResults.entries();
  const fitting = all.filter(
    (puzzle) => (!theme || puzzle.themes.includes(theme)) && (!band || bandOf(puzzle) === band),
  );
  if (!fitting.length)
    return { title: "No such puzzle", advice: "Choose another theme or rating." };
  const others = fitting.filter(({ id }) => id !== skipped);
  const fresh = others.filter(({ id }) => !tried[id]);
  const last = recallInTab("puzzle");
  const unfinished = fresh.find(({ id }) => id === last);
  const own = career?.ratings.at(-1)?.elo ?? FIRST_RATING;
  const target = own + SPREAD * (2 * Math.random() - 1);
  const [nearest] = ([fresh, others].find(({ length }) => length) ?? fitting)
    .map((puzzle) => {
      const distance = band || !fresh.length ? 0 : Math.abs(puzzle.rating - target);
      return { puzzle, distance: distance + SPREAD * Math.random() };
    })
    .sort((one, other) => one.distance - other.distance);
  const puzzle = unfinished ?? nearest.puzzle;
  rememberInTab("puzzle", puzzle.id);
  return offerOf(pool, puzzle, "");
}

/** @param {Pool} pool */
export async function dailyPuzzle(pool) {
  const [low, high] = DAILY_RATINGS;
  const fitting = (await puzzlesOf(pool)).filter(({ rating }) => rating >= low && rating <= high);
  const puzzle = fitting[(dayNumber() * DAILY_STRIDE) % fitting.length];
  return offerOf(pool, puzzle, `The puzzle of ${today("-")}.`);
}

/**
 * @param {Pool} pool
 * @param {PuzzleEntry} puzzle
 * @param {string} introduction
 * @returns {Promise<Offer>}
 */
async function offerOf(pool, { id, rating, themes }, introduction) {
  const isTried = Boolean((await puzzleResults.entries())[id]);
  // "Mate" adds nothing to "Mate in 2".
  const titles = themes.filter((theme) => theme !== "mate").map(themeTitle);
  return {
    key: id,
    isRated: !isTried,
    exercise: await ask("pose", { pool, id }),
    before: `${introduction} ${isTried ? "You have tried it before, so it is not rated." : ""}`,
    after: [`Rated ${rating}`, ...titles].join(" · "),
    wasHinted: recallInTab("hinted") === id,
    onHint: () => rememberInTab("hinted", id),
    onResult: (result) =>
      puzzleResults.enter(id, (first) => first ?? { pool, elo: rating, result, time: Date.now() }),
  };
}

/**
 * @param {string} skipped
 * @returns {Promise<Offer | NoOffer>}
 */
export async function ownError(skipped) {
  const cards = await ownErrors.cards();
  const due = cards.filter(({ isDue }) => isDue);
  const card = due[(due.findIndex(({ key }) => key === skipped) + 1) % due.length];
  if (!cards.length) {
    const advice = "Review a game of yours, and its mistakes and blunders come back here.";
    return { title: "No errors yet", advice };
  }
  if (!card) {
    const advice = `You have ${counted(cards.length, "error")}. The next comes back ${whenDue(cards[0].due)}.`;
    return { title: "Nothing is due", advice };
  }
  const { key, exercise, played, players, date } = card;
  const source = `From ${[players, known(date)].filter(Boolean).join(", ")}.`;
  return {
    key,
    exercise,
    played,
    before: source,
    after: source,
    onResult: (result) => ownErrors.answer(key, result === "win"),
  };
}
