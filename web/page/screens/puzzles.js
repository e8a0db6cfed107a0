// The Puzzles screen.

import { Board } from "../board/board.js";
import { EMPTY } from "../board/squares.js";
import { Refusal, fill, h } from "../dom.js";
import { capital, counted } from "../names.js";
import { legend } from "../parts/about.js";
import { RATING_STEP, progressGraph } from "../parts/career.js";
import { button, fillButtons, moveEntry, stepper } from "../parts/controls.js";
import { clickableLine } from "../parts/moves.js";
import { PuzzleOptions } from "../parts/puzzle-options.js";
import { dailyPuzzle, ownError, puzzlesOf, ratedPuzzle } from "../puzzle-sources.js";
import { Solving } from "../solving.js";
import { ownErrors, puzzleCareer } from "../store/practice.js";
import { study } from "../study.js";
import { Tutor } from "../tutor.js";

export const create = () => new PuzzlesScreen();

class PuzzlesScreen {
  #board = new Board("Board", ({ san }) => this.#solving?.attempt(san));
  #options = new PuzzleOptions(() => this.#next(""));
  #words = h("div.fields", { role: "status" });
  #line = h("p.line");
  #about = h("p.note");
  #offers = h("div.pair");
  #progress = h("div.card", { "aria-label": "Your progress" });
  #legend = h("div.card");
  #hint = button("Hint", () => this.#solving?.hint(), { icon: "hint", kind: "tool" });
  #giveUp = button("Solution", () => this.#solving?.giveUp(), { icon: "flag", kind: "tool" });
  #analyse = button("Analyse", () => this.#openAnalysis(), { icon: "lens", kind: "tool" });
  #skip = button("Skip", () => this.#goOn(), { icon: "last", kind: "tool" });
  #entry = moveEntry(async (text) => {
    if (!this.#solving) throw new Refusal("There is no puzzle on the board.");
    await this.#solving.attempt(text);
  });
  /** @type {import("../puzzle-sources.js").Offer | null} */
  #offer = null;
  /** @type {Solving | null} */
  #solving = null;
  /** Counts the requests for a puzzle, so that a late answer is dropped. */
  #requests = 0;
  /** What this puzzle has done to the rating. */
  #gain = "";

  constructor() {
    const go = (/** @type {(place: number) => number} */ choose) => () => {
      const solving = this.#solving;
      if (solving && solving.state !== "waiting") solving.go(choose(solving.place));
    };
    const flip = () => {
      this.#board.show(this.#board.diagram, { isFlipped: !this.#board.isFlipped });
      go((place) => place)();
    };
    const steps = stepper({
      first: go(() => 0),
      back: go((place) => place - 1),
      forward: go((place) => place + 1),
      last: go(() => Infinity),
      flip,
    });
    this.keys = { ...steps.keys, h: () => this.#hint.click(), n: () => this.#goOn() };
    this.#board.onIdlePress = () => this.#solving?.state === "missed" && this.#solving.retry();
    this.element = h(
      "div.stage.exercise",
      h("aside", this.#options.element, this.#progress, this.#legend),
      h("div.centre", this.#board.element),
      h(
        "section.panel",
        h("div.verdict", this.#words, this.#offers, this.#line, this.#about),
        steps.element,
        h("div.actions", this.#hint, this.#giveUp, this.#analyse, this.#skip),
        this.#entry,
      ),
    );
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
    this.#solving?.stop();
    this.#board.dismiss();
    this.#entry.forget();
    const offer = await this.#find(skipped).catch(({ message }) => {
      return { title: "No puzzle", advice: capital(message) };
    });
    if (request !== this.#requests) return;
    const tutor = new Tutor(this.#board, this.#words);
    [this.#offer, this.#solving, this.#gain] = ["exercise" in offer ? offer : null, null, ""];
    if ("exercise" in offer) {
      const onResult = async (/** @type {PersonsResult} */ result) => {
        const before = await this.#rating();
        await offer.onResult(result);
        const after = await this.#rating();
        if (this.#offer === offer && before && after && before !== after)
          this.#gain = `Your rating: ${after} (${after > before ? "+" : "−"}${Math.abs(after - before)}).`;
        this.#draw();
        await this.#showProgress();
      };
      this.#solving = new Solving({ ...offer, onResult }, tutor, () => this.#draw());
    } else {
      this.#board.show({ board: EMPTY.repeat(64) }, { isFlipped: false });
      this.#board.arrows.set([]);
      tutor.say("", offer.title, offer.advice);
    }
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

  async #rating() {
    return (await puzzleCareer(this.#options.pool)).ratings.at(-1)?.elo;
  }

  #draw() {
    const [solving, offer] = [this.#solving, this.#offer];
    const state = solving?.state;
    this.#hint.disabled = this.#giveUp.disabled = !solving || state === "over";
    this.#skip.disabled = !solving || state === "over";
    this.#analyse.disabled = state !== "over" && state !== "missed";
    const retry = button("Try again", () => solving?.retry(), { kind: "main" });
    const next = button("Next puzzle", () => this.#goOn(), { kind: "main" });
    const drop = offer?.played && button("Never again", () => this.#putAway(offer.key));
    const offers = state === "over" ? [next, drop || null] : [state === "missed" && retry];
    fillButtons(
      this.#offers,
      offers,
      this.#board.cells.find(({ tabIndex }) => tabIndex === 0),
    );
    const steps = solving?.line.slice(1) ?? [];
    const moves = clickableLine(steps, (place) => state !== "waiting" && solving?.go(place + 1));
    if (solving && solving.place > 0) moves[solving.place - 1].ariaCurrent = "true";
    fill(this.#line, moves);
    const about = state === "over" ? offer?.after : offer?.before;
    fill(
      this.#about,
      [about?.trim(), this.#gain].map((words) => words && h("span", words)),
    );
    const pieces = solving?.tree && legend(solving.tree);
    fill(this.#legend, pieces);
    this.#legend.hidden = !pieces;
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
    fill(this.#progress, await (values.mode === "own" ? errorsCard() : ratingCard(pool)));
  }
}

/** @param {Pool} pool */
async function ratingCard(pool) {
  const { games, ratings } = await puzzleCareer(pool);
  const last = ratings.at(-1);
  const rules = "Only your first try counts. With a hint it counts half.";
  if (!last) return [h("h3", "Your puzzle rating"), h("p.note", `You have none yet. ${rules}`)];
  const solved = games.filter(({ result }) => result !== "loss").length;
  const values = [games[0].elo, ...ratings.map(({ elo }) => elo)];
  return [
    h("h3", "Your puzzle rating"),
    h("p.rating", h("strong", last.elo), h("span.note", ` ± ${2 * last.deviation}`)),
    h("p.note", `${solved} of ${counted(games.length, "puzzle")} solved.`),
    progressGraph("puzzle rating", values, RATING_STEP),
  ];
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
