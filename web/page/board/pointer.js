// Mouse, pen and touch on a board: clicks, drags, and arrows with the right button.

import { styled } from "./elements.js";
import { pieceImage } from "./piece-set.js";
import { EMPTY, indexOf, isSpare, letterOn } from "./squares.js";

/** A hand that clicks moves a little too. */
const DRAG_PIXELS = 4;

/**
 * Firefox keeps Shift with the right button for its own menu, so Ctrl and Command do the same.
 * @param {PointerEvent} event
 */
function colorOf({ shiftKey, ctrlKey, metaKey, altKey }) {
  if (shiftKey || ctrlKey || metaKey) return altKey ? "yellow" : "red";
  return altKey ? "blue" : "green";
}

export class Pointer {
  #board;
  /** Ends the gesture under way. */
  cancel = () => {};

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.#board = board;
    board.grid.addEventListener("contextmenu", (event) => event.preventDefault());
    board.grid.addEventListener("pointerdown", (event) => this.#press(event));
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const board = this.#board;
    const square = this.#squareUnder(event);
    this.cancel();
    if (!square || !event.isPrimary) return;
    if (event.button === 2) {
      board.select(null);
      this.#sketch(square, event);
    } else if (event.button === 0) {
      const wasSelected = board.holds(square);
      board.arrows.erase();
      if (board.press(square)) this.drag(square, event, wasSelected);
    }
  }

  /**
   * Carries the selected piece until the button is released.
   * @param {string} from
   * @param {PointerEvent} start
   * @param {boolean} wasSelected If so, a mere click puts the piece down again.
   */
  drag(from, start, wasSelected) {
    const board = this.#board;
    const letter = letterOn(board.diagram.board, from);
    const source = isSpare(from) ? undefined : board.pieces.byIndex.get(indexOf(from, board.width));
    const ghost = letter === EMPTY ? null : pieceImage(letter);
    ghost?.classList.add("dragged");
    let isDragged = false;
    /** @param {string | null} square */
    const hover = (square) => {
      board.grid.querySelector(".hover")?.classList.remove("hover");
      if (square) board.cell(square).classList.add("hover");
    };
    this.#follow({
      onMove: (event) => {
        isDragged ||= Math.hypot(event.x - start.x, event.y - start.y) > DRAG_PIXELS;
        if (!isDragged || !ghost) return;
        if (!ghost.isConnected) document.body.append(ghost);
        const size = board.grid.clientWidth / board.width;
        styled(ghost, { size: `${size}px`, left: `${event.x}px`, top: `${event.y}px` });
        source?.classList.add("lifted");
        hover(this.#squareUnder(event));
      },
      onEnd: () => {
        ghost?.remove();
        source?.classList.remove("lifted");
        hover(null);
      },
      onRelease: (event) => {
        const to = this.#squareUnder(event);
        if (!isDragged || to === from) return board.pickUp(wasSelected ? null : from);
        board.select(null);
        board.tryMove(from, to);
        // It was carried there, so it must not slide there too.
        board.pieces.element.classList.add("still");
        board.pieces.element.getBoundingClientRect();
      },
    });
  }

  /**
   * @param {string} from
   * @param {PointerEvent} start
   */
  #sketch(from, start) {
    const { arrows } = this.#board;
    const color = colorOf(start);
    /** @param {PointerEvent} event */
    const arrowTo = (event) => ({ from, to: this.#squareUnder(event) ?? from, color });
    this.#follow({
      // The release goes unseen if the browser's menu has opened.
      onMove: (event) => (event.buttons ? arrows.draw(arrowTo(event)) : this.cancel()),
      onEnd: () => arrows.draw(),
      onRelease: (event) => arrows.toggle(arrowTo(event)),
    });
  }

  /**
   * @param {{ onMove: (event: PointerEvent) => void, onEnd: () => void,
   *   onRelease: (event: PointerEvent) => void }} gesture
   */
  #follow({ onMove, onEnd, onRelease }) {
    const listening = new AbortController();
    const { signal } = listening;
    this.cancel = () => {
      this.cancel = () => {};
      listening.abort();
      onEnd();
    };
    /** @param {PointerEvent} event */
    const release = (event) => {
      this.cancel();
      onRelease(event);
    };
    addEventListener("pointermove", onMove, { signal });
    addEventListener("pointerup", release, { signal });
    addEventListener("pointercancel", () => this.cancel(), { signal });
  }

  /** @param {PointerEvent} event */
  #squareUnder({ x, y }) {
    const { grid, width } = this.#board;
    const { left, top, width: size } = grid.getBoundingClientRect();
    const [column, row] = [x - left, y - top].map((offset) => Math.floor((offset / size) * width));
    return grid.children[row]?.children[column]?.getAttribute("data-square") ?? null;
  }
}
