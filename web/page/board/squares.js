// Squares, and boards as text: one letter or dot for each square, from a1.

import { h, styled, svg } from "./elements.js";
import { pieceImage } from "./piece-set.js";

/**
 * `check` is the square of a king in check, and `last` has those of the last move.
 * @typedef {{ board: string, check?: string | null, last?: [string, string] | null }} Diagram
 */

export const EMPTY = ".";

/** @param {string} board */
export const widthOf = (board) => Math.sqrt(board.length);

/**
 * @param {number} index
 * @param {number} width
 */
export function squareAt(index, width) {
  return `${"abcdefghij"[index % width]}${Math.floor(index / width) + 1}`;
}

/**
 * @param {string} square
 * @param {number} width
 */
export function indexOf(square, width) {
  return (Number(square.slice(1)) - 1) * width + square.charCodeAt(0) - "a".charCodeAt(0);
}

/**
 * A piece beside the board has a name such as `@Q` in place of a square.
 * @param {string} origin
 */
export const isSpare = (origin) => origin.startsWith("@");

/**
 * @param {string} board
 * @param {string} origin
 */
export function letterOn(board, origin) {
  return isSpare(origin) ? origin[1] : board[indexOf(origin, widthOf(board))];
}

/**
 * @param {string} board
 * @param {string} square
 * @param {string} letter
 */
export function withLetter(board, square, letter) {
  const index = indexOf(square, widthOf(board));
  return board.slice(0, index) + letter + board.slice(index + 1);
}

/**
 * The board after a piece is carried to a square, or off the board. No rule is applied.
 * @param {string} board
 * @param {string} from
 * @param {string | null} to
 */
export function carried(board, from, to) {
  const lifted = isSpare(from) ? board : withLetter(board, from, EMPTY);
  return to ? withLetter(lifted, to, letterOn(board, from)) : lifted;
}

/**
 * The column and row on the screen, from the top left.
 * @param {number} index
 * @param {number} width
 * @param {boolean} isFlipped
 */
export function screenPlace(index, width, isFlipped) {
  const [file, rank] = [index % width, Math.floor(index / width)];
  return isFlipped ? { x: width - 1 - file, y: rank } : { x: file, y: width - 1 - rank };
}

/**
 * A small board that is only looked at.
 * @param {Diagram} diagram
 */
export function thumbnail({ board }, isFlipped = false) {
  const width = widthOf(board);
  const pieces = [...board].map(
    (letter, index) =>
      letter !== EMPTY && styled(pieceImage(letter), screenPlace(index, width, isFlipped)),
  );
  const darkSquares = [...board].map((_, index) => {
    const { x, y } = screenPlace(index, width, false);
    return (x + y) % 2 ? `M${x} ${y}h1v1h-1z` : "";
  });
  const squares = svg(
    "svg",
    { viewBox: `0 0 ${width} ${width}` },
    svg("path", { d: darkSquares.join("") }),
  );
  return styled(h("div.thumbnail", { "aria-hidden": "true" }, squares, pieces), { width });
}

/**
 * Marks that number the squares, and colour them from the least number to the greatest.
 * @param {(number | null)[]} numbers One for each square, from a1.
 */
export function heatMarks(numbers) {
  const present = numbers.filter((number) => number !== null);
  const [least, most] = [Math.min(...present), Math.max(...present)];
  /** @type {Map<string, import("./board.js").Mark>} */
  const marks = new Map();
  numbers.forEach((number, index) => {
    if (number === null) return;
    const heat = (number - least + 1) / (Math.max(most - least, 3) + 1);
    marks.set(squareAt(index, Math.sqrt(numbers.length)), { number, heat });
  });
  return marks;
}
