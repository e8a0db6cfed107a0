// The Puzzles screen.

import { Board } from "../board/board.js";
import { EMPTY } from "../board/squares.js";
import { fill, h } from "../dom.js";
import { capital, counted } from "../names.js";
import { ratingFigures } from "../parts/career.js";
import { button, stepper } from "../parts/controls.js";
import { Lesson } from "../parts/lesson.js";
import { clickableLine } from "../parts/moves.js";
import { PuzzleOptions } from "../parts/puzzle-options.js";
import { dailyPuzzle, ownError, puzzlesOf, ratedPuzzle } from "../puzzle-sources.js";
import { Solving } from "../solving.js";
import { ownErrors, puzzleResults } from "../store/practice.js";
import { careerIn } from "../store/rating.js";
import { study } from "../study.js";

export const create = () => new PuzzlesScreen();

class PuzzlesScreen {
  #board = new Board("Board", ({ san }) => this.#solving?.attempt(san));
  #options = new PuzzleOptions(() => this.#next(""));
  /** @type {Lesson<Solving>} */
  #lesson = new Lesson(this.#board);
  #line = h("p.line");
  #about = h("p.note");
  #progress = h("div.card", { "aria-label": "Your progress" });
  #hint = button("Hint", () => this.#solving?.hint(), { icon: "hint", kind: "tool" });
  #giveUp = button("Solution", () => this.#solving?.giveUp(), { icon: "flag", kind: "tool" });
  #analyse = button("Analyse", () => this.#openAnalysis(), { icon: "lens", kind: "tool" });
  #skip = button("Skip", () => this.#goOn(), { icon: "last", kind: "tool" });
  /** @type {import("../puzzle-sources.js").Offer | null} */
  #offer = null;
  /** Counts the requests for a puzzle, so that a late answer is dropped. */
  #requests = 0;
  /** What this puzzle has done to the rating. */
  #gain = "";

  constructor() {
    const go = (/** @type {(place: number) => number} */ choose) => () => {
      const solving = this.#solving;
      if (solving && solving.state !== "waiting") solving.go(choose(solving.place));
    };
    const steps = stepper({
      first: go(() => 0),
      back: go((place) => place - 1),
      forward: go((place) => place + 1),
      last: go(() => Infinity),
      flip: () => this.#solving?.flip(),
    });
    this.keys = { ...steps.keys, h: () => this.#hint.click(), n: () => this.#goOn() };
    const { legend, words, offers, entry } = this.#lesson;
    this.element = h(
      "div.stage.exercise",
      h("aside", this.#options.element, this.#progress, legend),
      h("div.centre", this.#board.element),
      h(
        "section.panel",
        h("div.verdict", words, offers, this.#line, this.#about),
        steps.element,
        h("div.actions", this.#hint, this.#giveUp, this.#analyse, this.#skip),
        entry,
      ),
    );
  }

  get #solving() {
    return this.#lesson.current;
  }

  /** @param {string[]} details */
  async enter([mode]) {
    if (mode === "own") {
      history.replaceState(null, "", "#puzzles");
      this.#options.change({ mode });
    } else if (this.#solving) await this.#showProgress();
    else await this.#next("");
  }

  leave() {
    this.#board.dismiss();
  }

  /** There is only one daily puzzle, so rated ones follow it. */
  #goOn() {
    if (this.#options.values.mode === "daily") this.#options.change({ mode: "rated" });
    else this.#next(this.#offer?.key ?? "");
  }

  /** @param {string} skipped */
  async #next(skipped) {
    const request = ++this.#requests;
    this.#lesson.stop();
    const offer = await this.#find(skipped).catch(({ message }) => {
      return { title: "No puzzle", advice: capital(message) };
    });
    if (request !== this.#requests) return;
    [this.#offer, this.#gain] = ["exercise" in offer ? offer : null, ""];
    this.#lesson.begin((tutor) => {
      if ("exercise" in offer) {
        const onResult = (/** @type {PersonsResult} */ result) => this.#enterResult(offer, result);
        return new Solving({ ...offer, onResult }, tutor, () => this.#draw());
      }
      this.#board.show({ board: EMPTY.repeat(64) }, { isFlipped: false });
      this.#board.arrows.set([]);
      tutor.say("", offer.title, offer.advice);
      return null;
    });
    this.#draw();
    await this.#showProgress();
  }

  /** @param {string} skipped */
  async #find(skipped) {
    const { pool, values } = this.#options;
    if (values.mode === "own") return ownError(skipped);
    if (values.mode === "daily") return dailyPuzzle(pool);
    const puzzles = await puzzlesOf(pool);
    if (pool === this.#options.pool) this.#options.offer(puzzles);
    return ratedPuzzle(pool, values, skipped);
  }

  /**
   * @param {import("../puzzle-sources.js").Offer} offer
   * @param {PersonsResult} result
   */
  async #enterResult(offer, result) {
    await offer.onResult?.(result);
    const career = await this.#showProgress();
    const [before, after] = career?.ratings.slice(-2).map(({ elo }) => elo) ?? [];
    if (this.#offer !== offer || !offer.isRated || !after) return;
    this.#gain = `Your rating: ${after} (${after < before ? "−" : "+"}${Math.abs(after - before)}).`;
    this.#draw();
  }

  #draw() {
    const [solving, offer] = [this.#solving, this.#offer];
    const state = solving?.state;
    this.#hint.disabled = this.#giveUp.disabled = !solving || state === "over";
    this.#skip.disabled = !solving || state === "over";
    this.#analyse.disabled = state !== "over" && state !== "missed";
    const next = button("Next puzzle", () => this.#goOn(), { kind: "main" });
    const drop = offer?.played ? [button("Never again", () => this.#putAway(offer.key))] : [];
    this.#lesson.draw(...(state === "over" ? [next, ...drop] : []));
    const steps = solving?.line.slice(1) ?? [];
    const moves = clickableLine(steps, (place) => state !== "waiting" && solving?.go(place + 1));
    if (solving && solving.place > 0) moves[solving.place - 1].ariaCurrent = "true";
    fill(this.#line, moves);
    const about = state === "over" ? offer?.after : offer?.before;
    fill(
      this.#about,
      [about?.trim(), this.#gain].map((words) => words && h("span", words)),
    );
  }

  /** @param {string} key */
  async #putAway(key) {
    await ownErrors.putAway(key);
    await this.#next("");
  }

  async #openAnalysis() {
    const { tree, start } = this.#solving ?? {};
    if (!tree) return;
    await study.open(tree.pgn, { node: start, isFlipped: this.#board.isFlipped });
    location.hash = "analyse";
  }

  async #showProgress() {
    const { pool, values } = this.#options;
    const career = values.mode === "own" ? null : await careerIn(pool, puzzleResults);
    fill(this.#progress, values.mode === "own" ? await errorsCard() : ratingCard(career));
    return career;
  }
}

/** @param {(Standing & { games: RatedGame[] }) | null} career */
function ratingCard(career) {
  const title = h("h3", "Your puzzle rating");
  const rules = "Only your first try counts. With a hint it counts half.";
  if (!career) return [title, h("p.note", `You have none yet. ${rules}`)];
  const solved = career.games.filter(({ result }) => result !== "loss").length;
  const record = `${solved} of ${counted(career.games.length, "puzzle")} solved.`;
  return [title, ...ratingFigures("puzzle rating", career, record)];
}

async function errorsCard() {
  const cards = await ownErrors.cards();
  const rules = "One that you solve comes back after 1, 3, 7 and more days.";
  return [
    h("h3", "Your errors"),
    h("p", `${cards.filter(({ isDue }) => isDue).length} due, of ${cards.length}.`),
    h("p.note", rules),
  ];
}
