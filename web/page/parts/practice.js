// Trying again the positions in which a side went wrong.

import { fill, h } from "../dom.js";
import { Solving } from "../solving.js";
import { button } from "./controls.js";
import { Lesson } from "./lesson.js";

export class Practice {
  #count = h("p.note");
  #number = 0;
  #lapses;
  #onEnd;

  /**
   * @param {import("../board/board.js").Board} board
   * @param {Lapse[]} lapses
   * @param {() => void} onEnd
   */
  constructor(board, lapses, onEnd) {
    /** @type {Lesson<Solving>} */
    this.lesson = new Lesson(board);
    const { words, offers, entry } = this.lesson;
    this.element = h("div.verdict", words, offers, entry, this.#count);
    this.#lapses = lapses;
    this.#onEnd = onEnd;
    this.#pose(0);
  }

  /** @param {number} number */
  #pose(number) {
    this.#number = number;
    const stop = button("Stop", this.#onEnd, { kind: "quiet" });
    fill(this.#count, `Position ${number + 1} of ${this.#lapses.length} `, stop);
    this.lesson.begin((tutor) => new Solving(this.#lapses[number], tutor, () => this.#draw()));
    this.#draw();
  }

  #draw() {
    const solving = this.lesson.current;
    const [isOver, next] = [solving?.state === "over", this.#number + 1];
    const hasMore = next < this.#lapses.length;
    this.lesson.entry.hidden = isOver;
    this.lesson.draw(
      !isOver && solving?.state !== "missed" && button("Hint", () => solving?.hint()),
      !isOver && button("Solution", () => solving?.giveUp()),
      isOver && hasMore && button("Next position", () => this.#pose(next), { kind: "main" }),
      isOver && button("Back to the review", this.#onEnd),
    );
  }
}
