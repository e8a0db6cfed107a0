// The review of the game under study, as it is made.

import { h } from "./dom.js";
import { JobSlot, Stopped } from "./requests.js";
import { signOf } from "./parts/review-summary.js";
import { lineFrom } from "./paths.js";
import { recallInTab, rememberInTab } from "./store/journal.js";
import { keepReview, learnFrom, storedReview } from "./store/reviews.js";
import { study } from "./study.js";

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
  /**
   * The search of the store for this game's review, while it lasts.
   * @type {Promise<GameReview | null> | null}
   */
  #recalling = null;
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

  get isOpening() {
    return this.#recalling !== null;
  }

  get plies() {
    return this.nodes.length - 1;
  }

  /** Opens the stored review, or starts one, if the study has become another game. */
  async follow() {
    const game = study.tree;
    if (game.pgn === this.#pgn) return;
    [this.#pgn, this.nodes] = [game.pgn, lineFrom(game, 0)];
    this.#job.stop();
    const recalling = (this.#recalling = this.plies > 0 ? storedReview(game) : null);
    this.#take(game.key === this.#game?.key ? this.review : null);
    // A store that is out of reach has no review to give, and the search does not need it.
    const stored = await recalling?.catch(() => null);
    if (!recalling || recalling !== this.#recalling) return;
    this.#recalling = null;
    const stopped = recallInTab("review");
    if (stored?.whole) {
      this.#take(stored);
      await learnFrom(game, stored);
    } else if (stopped?.key === game.key) {
      this.meter.value = stopped.share;
      this.#take(stopped.review);
    } else {
      await this.restart();
    }
  }

  async restart() {
    const game = study.tree;
    this.meter.value = 0;
    rememberInTab("review", null);
    /** @param {JobProgress["review"]} progress */
    const onProgress = ({ share, review }) => {
      this.meter.value = share;
      if (!review) return;
      this.#take({ ...review, verdicts: [...(this.review?.verdicts ?? []), ...review.verdicts] });
    };
    const finished = this.#job.run("review", { pgn: game.pgn }, onProgress);
    this.#take(null);
    try {
      const review = await finished;
      if (review.whole) await keepReview(game, review.whole);
      if (game.pgn === this.#pgn) this.#take(review);
      await learnFrom(game, review);
    } catch (error) {
      if (error instanceof Stopped) return;
      this.#onChange();
      throw error;
    }
  }

  /** A reload then shows what there is, and does not begin again. */
  stop() {
    this.#job.stop();
    const { review, meter, game } = this;
    rememberInTab("review", { key: game.key, review, share: meter.value });
    this.#onChange();
  }

  /** Ends a review that nobody is looking at, to begin again on the next visit. */
  abandon() {
    if (!this.review?.whole || this.isOpening) this.#pgn = "";
    this.#recalling = null;
    this.#job.stop();
  }

  /** @param {GameReview | null} review */
  #take(review) {
    const nodes = this.nodes.map((node, ply) => {
      const children = ply < this.plies ? [ply + 1] : [];
      return {
        ...study.tree.nodes[node],
        children,
        comment: { ...study.tree.nodes[node].comment, words: "", score: null },
        sign: signOf(review?.verdicts[ply - 1]),
      };
    });
    [this.review, this.#game] = [review, { ...study.tree, nodes }];
    this.#onChange();
  }
}
