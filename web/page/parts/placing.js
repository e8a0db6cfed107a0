// A board on which men are put and moved freely, with a tray of them for each side.

import { Board } from "../board/board.js";
import { EMPTY, carried, isSpare, letterOn } from "../board/squares.js";
import { Tray } from "../board/tray.js";
import { icon } from "./icons.js";

export const PLACING_ADVICE =
  "Drag pieces onto the board, or choose one and click squares. Drag a piece off to remove it.";

export class Placing {
  #trays;
  /** The pieces that the trays hold. */
  #letters = "";

  /**
   * @param {string} label
   * @param {(board: string) => void} onChange
   */
  constructor(label, onChange) {
    this.board = new Board(label, () => {});
    this.#trays = [new Tray(this.board, icon("bin")), new Tray(this.board, icon("bin"))];
    this.trays = this.#trays.map(({ element }) => element);
    this.board.onFreeMove = (from, to) => {
      const { board } = this.board.diagram;
      // Placing a piece on its like takes it away, so that one click undoes another.
      const isRemoval = to && isSpare(from) && letterOn(board, to) === from[1];
      if (!isSpare(from)) this.board.select(null);
      onChange(isRemoval ? carried(board, to, null) : carried(board, from, to));
    };
  }

  /** @param {string} letters */
  offer(letters) {
    if (letters === this.#letters) return;
    this.#trays[0].show(letters + EMPTY);
    this.#trays[1].show((this.#letters = letters).toLowerCase());
  }

  flip() {
    this.board.show(this.board.diagram, { isFlipped: !this.board.isFlipped });
  }
}
