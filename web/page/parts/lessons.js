// How each piece moves, on a small board with pawns to take.

import { Board } from "../board/board.js";
import { pieceImage, roleOf } from "../board/piece-set.js";
import { EMPTY, withLetter } from "../board/squares.js";
import { fill, h } from "../dom.js";
import { capital, counted } from "../names.js";
import { ask } from "../requests.js";
import { button } from "./controls.js";

const WIDTH = 7;

/**
 * Each piece's words, its square, and those of the pawns.
 * @type {Record<string, [string, string, string]>}
 */
const LESSONS = {
  U: [
    "It leaps three squares one way and one the other, over anything between. So it never leaves its colour, and is worth a little less than a knight.",
    "d4",
    "g5 f2 c3",
  ],
  A: [
    "It moves as a bishop or as a knight. It is worth more than a rook, and can mate with no help but its king's.",
    "d4",
    "f5 c2 b6",
  ],
  C: ["It moves as a rook or as a knight, and is worth nearly a queen.", "d4", "f5 f2 b6"],
  F: [
    "It steps as a king, or leaps exactly two squares, straight or diagonally. It is worth about a rook, and plays in one setup of Symchess.",
    "d4",
    "f6 f4 b3",
  ],
  K: ["It steps one square in any direction, but never onto one that is attacked.", "d4", "c3 e6"],
  Q: [
    "It slides any distance along a rank, file or diagonal, and is the strongest piece.",
    "d4",
    "g7 g2 b2",
  ],
  R: ["It slides any distance along a rank or file.", "d4", "d7 g7 b2"],
  B: ["It slides any distance along a diagonal, and so keeps its colour.", "d4", "f6 b2 c7"],
  N: ["It leaps two squares one way and one the other, over anything between.", "d4", "f5 e3 b6"],
  P: [
    "It steps one square forward, or two from its start, and takes one square diagonally forward.",
    "d3",
    "e6 d7",
  ],
};

export class Lessons {
  #board = new Board("Practice board", (move) => this.#move(move));
  #text = h("div.fields");
  #task = h("p", { role: "status" });
  #tabs = Object.keys(LESSONS).map((letter) => {
    const onclick = () => this.choose(letter);
    return h(
      "button",
      { onclick, value: letter },
      h("span.tile", pieceImage(letter)),
      capital(roleOf(letter)),
    );
  });
  #moves = 0;
  element = h(
    "section.card.lessons",
    this.#board.element,
    h("div.fields", h("h2", "How the pieces move"), h("div.piece-tabs", this.#tabs), this.#text),
  );

  /** @param {string} letter */
  choose(letter) {
    const [words, square, pawns] = LESSONS[letter];
    for (const tab of this.#tabs) tab.ariaPressed = String(tab.value === letter);
    const again = button("Start again", () => this.choose(letter), { kind: "quiet" });
    fill(
      this.#text,
      h("h3", `${capital(roleOf(letter))} (${letter})`),
      h("p", words),
      h("div.row", this.#task, again),
    );
    this.#moves = 0;
    const empty = withLetter(EMPTY.repeat(WIDTH * WIDTH), square, letter);
    return this.#show(
      pawns.split(" ").reduce((board, at) => withLetter(board, at, "p"), empty),
      square,
    );
  }

  /** @param {LegalMove} move */
  #move({ to }) {
    this.#moves += 1;
    return this.#show(this.#board.diagram.board, to);
  }

  /**
   * @param {string} board
   * @param {string} square
   */
  async #show(board, square) {
    const legal = await ask("lesson", { board });
    this.#board.show({ board }, { legal });
    this.#board.select(square);
    const left = board.split("p").length - 1;
    const task = legal.length
      ? `Try it: take ${counted(left, "black pawn")}.`
      : "It can go no further here.";
    this.#task.textContent = left
      ? task
      : `Well done: all taken in ${counted(this.#moves, "move")}.`;
  }
}
