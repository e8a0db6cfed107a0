// The pieces on a board. Each keeps its element as it moves, and CSS animates the change.

import { h, styled } from "./elements.js";
import { pieceImage } from "./piece-set.js";
import { EMPTY, screenPlace, widthOf } from "./squares.js";

/** More changes than a move and its reply can make are a jump to another position. */
const MOST_ANIMATED = 6;

export class PieceLayer {
  element = h("div.pieces", { "aria-hidden": "true" });
  /** @type {Map<number, HTMLElement>} */
  byIndex = new Map();

  constructor() {
    // A board that changes its size must not leave its pieces to slide after it.
    new ResizeObserver(() => this.element.classList.add("still")).observe(this.element);
  }

  /**
   * @param {string} board
   * @param {boolean} isFlipped
   * @param {boolean} isAnimated
   */
  show(board, isFlipped, isAnimated) {
    const width = widthOf(board);
    const gone = [...this.byIndex].filter(
      ([index, piece]) => piece.dataset.letter !== board[index],
    );
    for (const [index] of gone) this.byIndex.delete(index);
    this.element.classList.toggle("still", !isAnimated || gone.length > MOST_ANIMATED);
    [...board].forEach((letter, index) => {
      if (letter === EMPTY) return;
      const piece =
        this.byIndex.get(index) ??
        takeNearest(gone, letter, index, width) ??
        this.element.appendChild(pieceImage(letter));
      this.byIndex.set(index, styled(piece, screenPlace(index, width, isFlipped)));
    });
    for (const [, piece] of gone) piece.remove();
  }
}

/**
 * Takes from `gone` the piece that has most likely come to this square.
 * @param {[number, HTMLElement][]} gone
 * @param {string} letter
 * @param {number} index
 * @param {number} width
 */
function takeNearest(gone, letter, index, width) {
  /** @param {[number, HTMLElement]} entry */
  const distance = ([from]) =>
    Math.hypot(
      (from % width) - (index % width),
      Math.floor(from / width) - Math.floor(index / width),
    );
  const alike = gone.filter(([, piece]) => piece.dataset.letter === letter);
  const [nearest] = alike.sort((first, second) => distance(first) - distance(second));
  return nearest && gone.splice(gone.indexOf(nearest), 1)[0][1];
}
