// The board: it draws what it is shown, and reports what the person does.

import { fill, h, styled } from "../dom.js";
import { pieceName, sideOf } from "../names.js";
import { Arrows } from "./arrows.js";
import { listenToKeys } from "./keyboard.js";
import { PieceLayer } from "./pieces.js";
import { Pointer } from "./pointer.js";
import { choosePromotion } from "./promotion.js";
import { EMPTY, carried, indexOf, letterOn, screenPlace, squareAt, widthOf } from "./squares.js";

/**
 * What a screen adds to a square: a number with its heat from 0 to 1, or a sign in the corner.
 * @typedef {{ number?: number, heat?: number, sign?: string, kind?: string }} Mark
 */

export class Board {
  /** @type {Diagram} */
  diagram = { board: "" };
  isFlipped = false;
  /**
   * The square or spare piece that is picked up.
   * @type {string | null}
   */
  selected = null;
  /**
   * Set in the editor, where any piece may go anywhere, or off the board.
   * @type {((from: string, to: string | null) => void) | null}
   */
  onFreeMove = null;
  /**
   * Told of a press that picks up nothing.
   * @type {(square: string) => void}
   */
  onIdlePress = () => {};
  /** @type {HTMLElement[]} */
  cells = [];
  pieces = new PieceLayer();
  arrows = new Arrows(this);
  /** @type {LegalMove[]} */
  #legal = [];
  /**
   * The side that may choose its next move while the other is thinking.
   * @type {Side | null}
   */
  #waiting = null;
  /** @type {{ from: string, to: string } | null} */
  #premove = null;
  /** @type {Map<string, Mark>} */
  #marks = new Map();
  #onMove;

  /**
   * @param {string} label
   * @param {(move: LegalMove) => void} onMove
   */
  constructor(label, onMove) {
    this.#onMove = onMove;
    this.grid = h("div.squares", { role: "grid", "aria-label": label });
    this.element = h("div.board", this.grid, this.pieces.element, this.arrows.element);
    this.pointer = new Pointer(this);
    listenToKeys(this);
  }

  get width() {
    return widthOf(this.diagram.board);
  }

  /**
   * @param {Diagram} diagram
   * @param {{ legal?: LegalMove[], marks?: Map<string, Mark>, isFlipped?: boolean,
   *   waiting?: Side | null }} extras
   */
  show(
    diagram,
    { legal = [], marks = new Map(), isFlipped = this.isFlipped, waiting = null } = {},
  ) {
    const isRebuilt = diagram.board.length !== this.cells.length || isFlipped !== this.isFlipped;
    if (diagram.board !== this.diagram.board) {
      this.element.querySelector(".promotion")?.remove();
      this.arrows.erase();
      // A piece that was picked up during the other side's thought stays in the hand.
      const isHeld = this.#waiting && legal.some(({ from }) => from === this.selected);
      if (!isHeld) this.pointer.cancel();
      if (!isHeld && !this.onFreeMove) this.selected = null;
    }
    this.#waiting = waiting;
    [this.diagram, this.isFlipped, this.#legal, this.#marks] = [diagram, isFlipped, legal, marks];
    if (isRebuilt) this.#build();
    this.pieces.show(diagram.board, isFlipped, !isRebuilt);
    this.element.classList.toggle(
      "mapped",
      [...marks.values()].some(({ heat }) => heat),
    );
    this.arrows.draw();
    this.#paint();
  }

  /** @param {string | null} origin */
  select(origin) {
    this.selected = origin;
    this.#paint();
  }

  /** @param {string} origin */
  canPickUp(origin) {
    if (this.onFreeMove) return origin === `@${EMPTY}` || this.#letter(origin) !== EMPTY;
    return this.#isWaitings(origin) || this.#legal.some(({ from }) => from === origin);
  }

  /** @param {string} square */
  #isWaitings(square) {
    return this.#letter(square) !== EMPTY && sideOf(this.#letter(square)) === this.#waiting;
  }

  /** The move that was chosen ahead of its turn, which may be illegal. */
  takePremove() {
    const premove = this.#premove;
    this.#premove = null;
    return premove;
  }

  /**
   * A click, tap or key press on a square. It says whether a piece is now picked up there.
   * @param {string} square
   */
  press(square) {
    this.#premove = null;
    const from = this.selected === square || this.#isWaitings(square) ? null : this.selected;
    if (from && this.tryMove(from, square)) return false;
    this.select(this.canPickUp(square) ? square : null);
    if (!this.selected) this.onIdlePress(square);
    return this.selected !== null;
  }

  /**
   * Makes a move if it is among those allowed, and says whether it was.
   * @param {string} from
   * @param {string | null} to
   */
  tryMove(from, to) {
    if (this.onFreeMove) {
      this.onFreeMove(from, to);
      return true;
    }
    if (this.#waiting && to) {
      this.#premove = { from, to };
      this.select(null);
      return true;
    }
    const moves = this.#legal.filter((move) => move.from === from && move.to === to);
    if (!moves.length) return false;
    this.select(null);
    if (moves[0].promotion) choosePromotion(this, moves, (move) => this.commit(move));
    else this.commit(moves[0]);
    return true;
  }

  /**
   * The piece goes at once. The handler's answer then brings whatever else the move does.
   * @param {LegalMove} move
   */
  commit(move) {
    const { from, to } = move;
    const target = this.#letter(to);
    const isOntoOwnRook = target !== EMPTY && sideOf(target) === sideOf(this.#letter(from));
    const board = isOntoOwnRook ? this.diagram.board : carried(this.diagram.board, from, to);
    this.show({ board, last: [from, to] });
    this.#onMove(move);
  }

  /** @param {string} origin */
  #letter(origin) {
    return letterOn(this.diagram.board, origin);
  }

  /** @param {string} square */
  cell(square) {
    return this.cells[indexOf(square, this.width)];
  }

  #build() {
    const { width } = this;
    const rows = Array.from({ length: width }, () => /** @type {HTMLElement[]} */ ([]));
    this.cells = [...this.diagram.board].map((_, index) => {
      const square = squareAt(index, width);
      const { x, y } = screenPlace(index, width, this.isFlipped);
      const isLight = ((index % width) + Math.floor(index / width)) % 2 === 1;
      rows[y][x] = h(
        `div.square.${isLight ? "light" : "dark"}`,
        { role: "gridcell", "data-square": square, tabindex: x === 0 && y === width - 1 ? 0 : -1 },
        h("span.mark"),
        x === 0 && h("span.rank", square.slice(1)),
        y === width - 1 && h("span.file", square[0]),
      );
      return rows[y][x];
    });
    fill(
      this.grid,
      rows.map((row) => h("div", { role: "row" }, row)),
    );
    styled(this.element, { width });
  }

  #paint() {
    const { board, last, check } = this.diagram;
    const targets = this.#legal.filter(({ from }) => from === this.selected).map(({ to }) => to);
    const origins = new Set(this.#legal.map(({ from }) => from));
    this.cells.forEach((cell, index) => {
      const square = squareAt(index, this.width);
      const { number, heat = 0, sign = "", kind = "" } = this.#marks.get(square) ?? {};
      const states = {
        occupied: board[index] !== EMPTY,
        last: Boolean(last?.includes(square)),
        check: check === square,
        selected: this.selected === square,
        target: targets.includes(square),
        movable: origins.has(square),
        premovable: this.#isWaitings(square),
        premove: this.#premove?.from === square || this.#premove?.to === square,
        numbered: number !== undefined,
      };
      for (const [name, isOn] of Object.entries(states)) cell.classList.toggle(name, isOn);
      styled(cell, { heat });
      const mark = /** @type {HTMLElement} */ (cell.firstChild);
      [mark.textContent, mark.className] = [String(number ?? sign), `mark ${kind}`];
      cell.ariaSelected = String(states.selected);
      const words = [
        square,
        states.occupied && pieceName(board[index]),
        states.check && "in check",
      ];
      words.push(states.target && "legal move", String(number ?? kind));
      cell.ariaLabel = words.filter(Boolean).join(", ");
    });
    this.element.dispatchEvent(new Event("selection"));
  }
}
