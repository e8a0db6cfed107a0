// The review of the game under study, as it is made.

import { h } from "./dom.js";
import { JobSlot, Stopped } from "./requests.js";
import { SIGNS } from "./parts/review-summary.js";
import { lineFrom } from "./paths.js";
import { recallInTab, rememberInTab } from "./store/journal.js";
import { study } from "./study.js";
import { fingerprint } from "./text.js";

export class Reviewing {
  /** @type {GameReview | null} */
  review = null;
  /** @type {Tree | null} */
  #game = null;
  /**
   * The study's node for each half-move.
   * @type {number[]}
   */
  nodes = [];
  meter = h("progress", { "aria-label": "Review" });
  #job = new JobSlot();
  #pgn = "";
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** The study's main line alone, numbered by half-move, with the review's signs. */
  get game() {
    return this.#game ?? study.tree;
  }

  get isRunning() {
    return this.#job.isBusy;
  }

  get plies() {
    return this.nodes.length - 1;
  }

  /** Starts afresh if the study has become another game. */
  follow() {
    if (study.tree.pgn === this.#pgn) return;
    this.#pgn = study.tree.pgn;
    this.nodes = lineFrom(study.tree, 0);
    const kept = recallInTab("review");
    if (kept?.key === fingerprint(this.#pgn)) {
      this.#job.stop();
      this.meter.value = kept.share;
      return this.#take(kept.review);
    }
    const isSame =
      this.nodes.length === this.game.nodes.length &&
      study.tree.unicorn === this.game.unicorn &&
      this.nodes.every((node, ply) => study.tree.nodes[node].board === this.game.nodes[ply].board);
    this.restart(isSame && this.review?.verdicts.length === this.plies ? this.review : null);
  }

  /**
   * @param {GameReview | null} earlier A review of the same moves, which is shown meanwhile. Only
   *   its files are out of date, since comments or variations have changed.
   */
  async restart(earlier = null) {
    this.#job.stop();
    this.meter.value = 0;
    /** @param {JobProgress["review"]} progress */
    const onProgress = ({ share, review }) => {
      this.meter.value = share;
      if (!review || earlier) return;
      this.#take({ ...review, verdicts: [...(this.review?.verdicts ?? []), ...review.verdicts] });
    };
    const finished = this.plies > 0 && this.#job.run("review", { pgn: this.#pgn }, onProgress);
    this.#take(earlier && { ...earlier, files: null });
    try {
      if (!finished) return;
      this.#take(await finished);
      this.#keep();
    } catch (error) {
      if (error instanceof Stopped) return;
      this.#onChange();
      throw error;
    }
  }

  stop() {
    this.#job.stop();
    this.#keep();
    this.#onChange();
  }

  /** So that a reload shows what there is, and does not begin again. */
  #keep() {
    const { review, meter } = this;
    rememberInTab("review", { key: fingerprint(this.#pgn), review, share: meter.value });
  }

  /** Ends a review that nobody is looking at, to begin again on the next visit. */
  abandon() {
    if (this.isRunning) this.#pgn = "";
    this.#job.stop();
  }

  /** @param {GameReview | null} review */
  #take(review) {
    const nodes = this.nodes.map((node, ply) => {
      const judgement = review?.verdicts[ply - 1]?.judgement;
      const children = ply < this.plies ? [ply + 1] : [];
      return {
        ...study.tree.nodes[node],
        children,
        comment: { ...study.tree.nodes[node].comment, words: "", score: null },
        sign: judgement ? SIGNS[judgement] : "",
      };
    });
    [this.review, this.#game] = [review, { ...study.tree, nodes }];
    this.#onChange();
  }
}
