// The place of one exercise after another: the coach's words, what to do next, and typed moves.

import { Refusal, fill, h } from "../dom.js";
import { Tutor } from "../tutor.js";
import { legend } from "./about.js";
import { button, fillButtons, moveEntry } from "./controls.js";

/** @template {import("../solving.js").Solving | import("../drilling.js").Drilling} Attempt */
export class Lesson {
  /** @type {Attempt | null} */
  current = null;
  words = h("div.fields", { role: "status" });
  offers = h("div.pair");
  legend = h("div.card");
  entry = moveEntry(async (text) => {
    if (!this.current) throw new Refusal("There is nothing to solve on the board.");
    await this.current.attempt(text);
  });
  #board;

  /** @param {import("../board/board.js").Board} board */
  constructor(board) {
    this.#board = board;
    board.onIdlePress = () => this.current?.state === "missed" && this.current.retry();
  }

  /** @param {(tutor: Tutor) => Attempt | null} create */
  begin(create) {
    this.stop();
    this.current = create(new Tutor(this.#board, this.words));
  }

  stop() {
    this.current?.stop();
    this.current = null;
    this.#board.dismiss();
    this.entry.forget();
  }

  /** @param {(HTMLButtonElement | false)[]} offers Besides a second try. */
  draw(...offers) {
    const { current } = this;
    const retry = button("Try again", () => current?.retry(), { kind: "main" });
    fillButtons(
      this.offers,
      [current?.state === "missed" && retry, ...offers],
      this.#board.tabStop,
    );
    const pieces = current?.tree && legend(current.tree);
    fill(this.legend, pieces);
    this.legend.hidden = !pieces;
  }
}
