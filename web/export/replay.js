// Shows the board of the chosen move. Each move is a button whose data- attributes hold its
// position; squares are numbered from a1 along the ranks.

import { Board } from "../page/board/board.js";
import { usePieces } from "../page/board/piece-set.js";
import { squareAt, widthOf } from "../page/board/squares.js";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * The moves of one line, without those of its side lines.
 * @param {Element} line
 */
const movesOf = (line) =>
  /** @type {HTMLElement[]} */ ([...line.querySelectorAll(":scope > .move")]);

/** @param {Element} inner */
const lineOf = (inner) => /** @type {HTMLElement} */ (inner.parentElement?.closest(".line"));

const [list, cursor] = [byId("moves"), byId("cursor")];
const game = movesOf(list);
let current = game[0];

const { strip: picture = "", letters = "", firstRank } = byId("board").dataset;
usePieces(picture, letters);
const board = new Board("Board", () => {});
board.firstRank = Number(firstRank);
byId("board").append(board.element);

function drawBoard() {
  const { board: men = "", move, check, review, marks } = current.dataset;
  /** @param {string} number */
  const square = (number) => squareAt(Number(number), widthOf(men));
  const [from, to] = move?.split(" ").map(square) ?? [];
  const diagram = { board: men, check: check && square(check) };
  const isFlipped = byId("bar").classList.contains("flipped");
  board.show({ ...diagram, last: move ? [from, to] : null }, { isFlipped });
  const drawn = [marks, review].flatMap((list) => list?.split(",") ?? []);
  const arrows = drawn.map((mark) => mark.split(" "));
  board.arrows.set(
    arrows.map(([color, from, to]) => ({ color, from: square(from), to: square(to) })),
  );
}

/**
 * The move that a side line replaces or answers.
 * @param {HTMLElement} line
 */
function anchor(line) {
  /** @type {Element | null} */
  let part = line.parentElement?.matches(".note") ? line.parentElement : line;
  while (part && !part.matches(".move")) part = part.previousElementSibling;
  return /** @type {HTMLElement} */ (part);
}

/**
 * @param {HTMLElement} move
 * @param {number} step
 * @returns {HTMLElement | undefined}
 */
function neighbour(move, step) {
  const line = lineOf(move);
  const moves = line === list ? game : movesOf(line);
  const found = moves[moves.indexOf(move) + step];
  if (found || step > 0 || line === list) return found;
  return line.dataset.follows ? anchor(line) : neighbour(anchor(line), -1);
}

function describe() {
  const { name = "", score, words, verdict = "", share } = current.dataset;
  const title = document.createElement("b");
  title.className = verdict;
  title.textContent = name;
  const aside = lineOf(current) === list ? "" : "Not played in the game.";
  byId("caption").replaceChildren(title, [score && ` (${score}) `, words, aside].join(" "));
  if (share) byId("bar").style.setProperty("--share", share);
  const ply = game.indexOf(current);
  const x =
    Number(cursor.dataset.left) + (Number(cursor.dataset.span) * ply) / (game.length - 1 || 1);
  if (ply >= 0) cursor.setAttribute("transform", `translate(${x})`);
}

/** @param {HTMLElement | undefined} move */
function show(move) {
  if (!move) return;
  current.removeAttribute("aria-current");
  current = move;
  current.setAttribute("aria-current", "true");
  drawBoard();
  describe();
  // Only the list scrolls, so that the board stays where it is on a phone.
  list.scrollTop = current.offsetTop - list.clientHeight / 3;
}

/** @type {Record<string, () => void>} */
const actions = {
  first: () => show(game[0]),
  back: () => show(neighbour(current, -1)),
  forward: () => show(neighbour(current, 1)),
  last: () => show(game[game.length - 1]),
  flip() {
    byId("bar").classList.toggle("flipped");
    drawBoard();
  },
};

/** @type {Record<string, string>} */
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last", f: "flip" };

document.addEventListener("keydown", (event) => {
  const isModified = event.altKey || event.ctrlKey || event.metaKey;
  if (isModified || event.defaultPrevented || !KEYS[event.key]) return;
  event.preventDefault();
  actions[KEYS[event.key]]();
});

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  if (button?.dataset.ply) show(game[Number(button.dataset.ply)]);
  else if (button?.dataset.board) show(button);
  else if (button) actions[button.id]();
});

byId("graph").addEventListener("click", (event) => {
  const graph = /** @type {SVGSVGElement} */ (event.currentTarget);
  const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
    graph.getScreenCTM()?.inverse(),
  );
  const share = (x - Number(cursor.dataset.left)) / Number(cursor.dataset.span);
  show(game[Math.round(Math.min(1, Math.max(0, share)) * (game.length - 1))]);
});

show(current);
