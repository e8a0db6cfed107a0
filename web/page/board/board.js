// The board: it draws what it is shown, and reports what the person does. It knows no rules, and
// nothing in this folder knows of the page around it.

import { Arrows } from "./arrows.js";
import { fill, h, styled } from "./elements.js";
import { focusCell, listenToKeys } from "./keyboard.js";
import { pieceName, sideOf } from "./piece-set.js";
import { PieceLayer } from "./pieces.js";
import { Pointer } from "./pointer.js";
import { PromotionChooser } from "./promotion.js";
import { EMPTY, carried, indexOf, letterOn, screenPlace, squareAt, widthOf } from "./squares.js";

/** @typedef {import("./squares.js").Diagram} Diagram */
/** @typedef {"white" | "black"} Side */
/** @typedef {{ from: string, to: string, san: string, promotion: string | null }} LegalMove */

/**
 * What a screen adds to a square: a number with its heat from 0 to 1, or a sign in the corner.
 * @typedef {{ number?: number, heat?: number, sign?: string, kind?: string }} Mark
 */

/**
 * A move chosen ahead of its turn. `promotion` is a capital letter for either side.
 * @typedef {{ from: string, to: string, promotion: string | null }} Premove
 */

export class Board {
  /** @type {Diagram} */
  diagram = { board: "" };
  isFlipped = false;
  /** The number that the lowest rank is shown with. Squares are always named from 1. */
  firstRank = 1;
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
  /** What a pawn of the waiting side may become. */
  #promotions = "";
  /** @type {Premove | null} */
  #premove = null;
  /** Whether the person made the selection, and not the screen. */
  #isHeld = false;
  #chooser = new PromotionChooser(this);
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

  /** The square at which the keyboard enters the board. */
  get tabStop() {
    return this.cells.find(({ tabIndex }) => tabIndex === 0);
  }

  get width() {
    return widthOf(this.diagram.board);
  }

  /**
   * @param {Diagram} diagram
   * @param {{ legal?: LegalMove[], marks?: Map<string, Mark>, isFlipped?: boolean,
   *   waiting?: Side | null, promotions?: string }} extras
   */
  show(
    diagram,
    {
      legal = [],
      marks = new Map(),
      isFlipped = this.isFlipped,
      waiting = null,
      promotions = "",
    } = {},
  ) {
    const isRebuilt = diagram.board.length !== this.cells.length || isFlipped !== this.isFlipped;
    const isMoved = diagram.board !== this.diagram.board;
    const hasTurnCome = this.#waiting !== null && waiting === null;
    const asked = this.#chooser.move;
    const isStillAsked = !isMoved && !isRebuilt && waiting === this.#waiting;
    if (!isStillAsked || !(waiting || movesLike(legal, asked).length)) this.#chooser.close();
    if (isMoved) {
      this.arrows.erase();
      // A piece that was picked up during the other side's thought stays in the hand.
      const isHeld = this.#waiting && legal.some(({ from }) => from === this.selected);
      if (!isHeld) this.pointer.cancel();
      if (!isHeld && !this.onFreeMove) this.selected = null;
    }
    [this.#waiting, this.#promotions] = [waiting, promotions];
    [this.diagram, this.isFlipped, this.#legal, this.#marks] = [diagram, isFlipped, legal, marks];
    if (isRebuilt) this.#build();
    this.pieces.show(diagram.board, isFlipped, !isRebuilt);
    this.element.classList.toggle(
      "mapped",
      [...marks.values()].some(({ heat }) => heat),
    );
    this.element.classList.toggle("free", this.onFreeMove !== null);
    this.arrows.draw();
    this.#paint();
    // The reply came while the person was choosing a piece, so the choice is now for a real move.
    const [real] = movesLike(legal, asked);
    if (hasTurnCome && real?.promotion) this.tryMove(real.from, real.to);
  }

  /** Withdraws whatever the person has begun and not finished. */
  dismiss() {
    this.#chooser.close();
    this.pointer.cancel();
    this.#premove = null;
    this.select(null);
  }

  /**
   * Selects a piece for the person, whose first click on it then picks it up as usual.
   * @param {string | null} origin
   */
  select(origin) {
    [this.selected, this.#isHeld] = [origin, false];
    this.#paint();
  }

  /** @param {string | null} origin */
  pickUp(origin) {
    this.select(origin);
    this.#isHeld = true;
  }

  /**
   * Whether the person has picked this up, so that another click puts it down.
   * @param {string} origin
   */
  holds(origin) {
    return this.#isHeld && this.selected === origin;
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
    this.pickUp(this.canPickUp(square) ? square : null);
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
      this.select(null);
      this.#plan(from, to);
      return true;
    }
    const moves = movesLike(this.#legal, { from, to });
    if (!moves.length) return false;
    this.select(null);
    const letters = moves.flatMap(({ promotion }) => promotion ?? []);
    if (letters.length) this.#chooser.open(moves[0], letters, (place) => this.commit(moves[place]));
    else this.commit(moves[0]);
    return true;
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  #plan(from, to) {
    /** @param {string | null} promotion */
    const keep = (promotion) => {
      this.#premove = { from, to, promotion };
      this.#paint();
    };
    const isWhite = this.#waiting === "white";
    const isPromotion =
      this.#letter(from).toUpperCase() === "P" &&
      Number(to.slice(1)) === (isWhite ? this.width : 1);
    const promotions = this.#promotions;
    if (!isPromotion || !promotions) return keep(null);
    const letters = [...(isWhite ? promotions : promotions.toLowerCase())];
    this.#chooser.open({ from, to }, letters, (place) => keep(promotions[place]));
  }

  /**
   * The piece goes at once. The next `show` brings whatever else the move does.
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

  /** @param {string} square */
  #shownName(square) {
    return `${square[0]}${Number(square.slice(1)) - 1 + this.firstRank}`;
  }

  #build() {
    const { width } = this;
    const focus = this.cells.find((cell) => cell === document.activeElement)?.dataset.square;
    const rows = Array.from({ length: width }, () => /** @type {HTMLElement[]} */ ([]));
    this.cells = [...this.diagram.board].map((_, index) => {
      const square = squareAt(index, width);
      const { x, y } = screenPlace(index, width, this.isFlipped);
      const isLight = ((index % width) + Math.floor(index / width)) % 2 === 1;
      rows[y][x] = h(
        `div.square.${isLight ? "light" : "dark"}`,
        { role: "gridcell", "data-square": square, tabindex: x === 0 && y === width - 1 ? 0 : -1 },
        h("span.mark"),
        x === 0 && h("span.rank", this.#shownName(square).slice(1)),
        y === width - 1 && h("span.file", square[0]),
      );
      return rows[y][x];
    });
    fill(
      this.grid,
      rows.map((row) => h("div", { role: "row" }, row)),
    );
    styled(this.element, { width });
    if (focus) focusCell(this.grid, this.cell(focus) ?? this.cells[0]);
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
        this.#shownName(square),
        states.occupied && pieceName(board[index]),
        states.check && "in check",
      ];
      words.push(states.target && "legal move", String(number ?? kind));
      cell.ariaLabel = words.filter(Boolean).join(", ");
    });
    this.element.dispatchEvent(new Event("selection"));
  }
}

/**
 * @param {LegalMove[]} legal
 * @param {{ from: string, to: string | null } | null} move
 */
function movesLike(legal, move) {
  return legal.filter(({ from, to }) => from === move?.from && to === move.to);
}
