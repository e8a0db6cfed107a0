// Spare pieces beside a board, to be dragged onto it, or chosen and then placed.

import { fill, h } from "./elements.js";
import { pieceImage, pieceName } from "./piece-set.js";
import { EMPTY } from "./squares.js";

export class Tray {
  element = h("div.tray", { role: "group", "aria-label": "Spare pieces" });
  #board;
  #eraser;

  /**
   * @param {import("./board.js").Board} board
   * @param {Element} [eraser] Its picture.
   */
  constructor(board, eraser) {
    this.#board = board;
    this.#eraser = eraser;
    board.element.addEventListener("selection", () => this.#showSelection());
  }

  /** @param {string} letters One for each piece; a dot is the eraser. */
  show(letters) {
    const buttons = [...new Set(letters)].map((letter) => {
      const count = letters.split(letter).length - 1;
      return this.#button(letter, count);
    });
    const focus = [...this.element.children].findIndex((old) => old === document.activeElement);
    fill(this.element, buttons);
    buttons[Math.min(focus, buttons.length - 1)]?.focus({ preventScroll: true });
    this.#showSelection();
  }

  /**
   * @param {string} letter
   * @param {number} count
   */
  #button(letter, count) {
    const board = this.#board;
    const origin = `@${letter}`;
    const name = letter === EMPTY ? "eraser" : pieceName(letter);
    const button = h(
      "button",
      { "aria-label": name, title: name, "data-origin": origin },
      letter === EMPTY ? this.#eraser : pieceImage(letter),
      count > 1 && h("span.count", count),
    );
    button.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      const wasSelected = board.holds(origin);
      board.pickUp(origin);
      board.pointer.drag(origin, event, wasSelected);
    });
    // A click that no pointer made comes from a keyboard or a screen reader.
    button.addEventListener("click", (event) => {
      if (event.detail === 0) board.pickUp(board.holds(origin) ? null : origin);
    });
    return button;
  }

  #showSelection() {
    for (const button of this.element.children) {
      button.ariaPressed = String(button.getAttribute("data-origin") === this.#board.selected);
    }
  }
}
