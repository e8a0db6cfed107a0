// Asking what a pawn becomes.

import { h, styled } from "./elements.js";
import { focusCell } from "./keyboard.js";
import { pieceImage, roleOf } from "./piece-set.js";
import { indexOf, screenPlace } from "./squares.js";

export class PromotionChooser {
  /**
   * The move that waits for its piece.
   * @type {{ from: string, to: string } | null}
   */
  move = null;
  /** Withdraws the move. */
  close = () => {};
  #board;

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.#board = board;
  }

  /**
   * Offers the pieces down the pawn's file. Escape, or going elsewhere, withdraws the move.
   * @param {{ from: string, to: string }} move
   * @param {string[]} letters
   * @param {(place: number) => void} onChoice
   */
  open(move, letters, onChoice) {
    this.close();
    const board = this.#board;
    const { x, y } = screenPlace(indexOf(move.to, board.width), board.width, board.isFlipped);
    const usesKeyboard = board.grid.contains(document.activeElement);
    /** @param {number} place */
    const choose = (place) => {
      this.close();
      onChoice(place);
    };
    const buttons = letters.map((letter, place) => {
      const name = roleOf(letter).replace(/^./, (first) => first.toUpperCase());
      const button = h("button", { title: name, "aria-label": name }, pieceImage(letter));
      // The tap that made the move ends on the queen, so a mere click could choose it unasked.
      button.addEventListener("pointerdown", (event) => event.button === 0 && choose(place));
      button.addEventListener("click", (event) => event.detail === 0 && choose(place));
      return styled(button, { x, y: y === 0 ? place : y - place });
    });
    const chooser = h("div.promotion", { role: "dialog", "aria-label": "Promote to" }, buttons);
    chooser.addEventListener("mousedown", (event) => event.preventDefault());
    chooser.addEventListener("keydown", (event) => {
      event.stopPropagation();
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const place = letters.findIndex((letter) => letter.toLowerCase() === event.key.toLowerCase());
      if (place >= 0) choose(place);
      else if (event.key === "Escape") this.close();
    });
    board.element.append(chooser);
    buttons[0].focus({ preventScroll: true });

    const listening = new AbortController();
    this.move = move;
    this.close = () => {
      [this.move, this.close] = [null, () => {}];
      listening.abort();
      const hasFocus = chooser.contains(document.activeElement);
      chooser.remove();
      if (usesKeyboard && hasFocus) focusCell(board.grid, board.cell(move.to));
    };
    /** @param {Event} event */
    const closeIfElsewhere = ({ target }) => {
      if (!buttons.some((button) => button === target)) this.close();
    };
    for (const type of ["pointerdown", "focusin"]) {
      document.addEventListener(type, closeIfElsewhere, {
        capture: true,
        signal: listening.signal,
      });
    }
  }
}
