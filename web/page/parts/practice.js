// Trying again the positions in which a side went wrong.

import { arrowOf } from "../board/arrows.js";
import { fill, h } from "../dom.js";
import { capital } from "../names.js";
import { JobSlot, Stopped, ask } from "../requests.js";
import { button, moveEntry } from "./controls.js";
import { soundMove } from "./sound.js";

/** @typedef {{ place: Place, before: Step, played: TreeNode, verdict: Verdict }} Retry */

export class Practice {
  #words = h("p", { role: "status" });
  #title = h("h3");
  #buttons = h("div.pair");
  #entry = moveEntry((text) => this.attempt(text));
  element = h("div.verdict", this.#title, this.#words, this.#buttons, this.#entry);
  #job = new JobSlot();
  #number = 0;
  /** @type {LegalMove[]} */
  #legal = [];
  /** Whether the person has flipped the board away from the side to move. */
  #isTurned = false;
  #board;
  #exercises;
  #onEnd;

  /**
   * @param {import("../board/board.js").Board} board
   * @param {Retry[]} exercises
   * @param {() => void} onEnd
   */
  constructor(board, exercises, onEnd) {
    this.#board = board;
    this.#exercises = exercises;
    this.#onEnd = onEnd;
    this.#pose();
  }

  stop() {
    this.#job.stop();
    this.#number = Infinity;
  }

  flip() {
    this.#isTurned = !this.#isTurned;
    const isPosed = this.#board.diagram === this.#exercises[this.#number]?.before;
    const legal = isPosed && !this.#entry.hidden ? this.#legal : [];
    this.#board.show(this.#board.diagram, { legal, isFlipped: !this.#board.isFlipped });
  }

  /** @param {string} text */
  async attempt(text) {
    const { place, before, played, verdict: original } = this.#exercises[this.#number];
    this.#words.textContent = "Thinking about your move…";
    const { step, verdict } = await this.#job.run("judge", { ...place, text }).catch((error) => {
      if (!(error instanceof Stopped)) this.#pose();
      throw error;
    });
    this.#board.show(step);
    soundMove(before, step);
    const isBest = step.san === original.better[0]?.san;
    if (isBest || (!verdict.judgement && step.san !== played.san)) {
      this.#board.arrows.set([]);
      const praise = isBest
        ? "is the best move"
        : `is good too; the best is ${original.better[0]?.san}`;
      return this.#conclude(`Well done: ${step.san} ${praise}.`, "good");
    }
    this.#board.arrows.set(arrowOf(verdict.punishment[0], "red"));
    const reason =
      step.san === played.san ? "is the move of the game." : `is not good enough. ${verdict.words}`;
    this.#say(`${step.san} ${reason}`, "blunder");
    fill(
      this.#buttons,
      button("Try again", () => this.#pose(), { kind: "main" }),
      this.#answerButton(),
    );
  }

  async #pose() {
    const number = this.#number;
    const { place, before, played } = this.#exercises[number];
    const { legal } = await ask("facts", place);
    if (number !== this.#number) return;
    this.#legal = legal;
    this.#board.show(before, { legal, isFlipped: (before.turn === "black") !== this.#isTurned });
    this.#board.arrows.set(arrowOf(played, "red faint"));
    this.#title.textContent = `Position ${number + 1} of ${this.#exercises.length}`;
    const game = `${played.number} ${played.san}${played.sign}`;
    this.#say(`The game went ${game}. Find a better move for ${capital(before.turn)}.`, "");
    this.#entry.hidden = false;
    fill(this.#buttons, this.#answerButton(), button("Stop", this.#onEnd));
  }

  #answerButton() {
    return button("Show the answer", () => {
      this.#job.stop();
      const { before, verdict } = this.#exercises[this.#number];
      this.#board.show(before);
      this.#board.arrows.set(arrowOf(verdict.better[0], "green"));
      this.#conclude(`The best move is ${verdict.better[0]?.san}.`, "");
    });
  }

  /**
   * @param {string} words
   * @param {string} kind
   */
  #conclude(words, kind) {
    this.#say(words, kind);
    this.#entry.hidden = true;
    const next = () => {
      this.#number += 1;
      this.#entry.forget();
      this.#pose();
    };
    const hasMore = this.#number + 1 < this.#exercises.length;
    fill(
      this.#buttons,
      hasMore && button("Next position", next, { kind: "main" }),
      button("Back to the review", this.#onEnd),
    );
  }

  /**
   * @param {string} words
   * @param {string} kind
   */
  #say(words, kind) {
    Object.assign(this.#words, { textContent: words, className: kind });
  }
}
