// Asking what a pawn becomes.

import { h, styled } from "../dom.js";
import { capital, roleOf } from "../names.js";
import { indexOf, pieceImage, screenPlace } from "./squares.js";

/**
 * Offers the pieces down the pawn's file. A click elsewhere, or Escape, withdraws the move.
 * @param {import("./board.js").Board} board
 * @param {LegalMove[]} moves
 * @param {(move: LegalMove) => void} onChoice
 */
export function choosePromotion(board, moves, onChoice) {
  const { to } = moves[0];
  const { x, y } = screenPlace(indexOf(to, board.width), board.width, board.isFlipped);
  const usesKeyboard = board.grid.contains(document.activeElement);
  /** @param {LegalMove} [move] */
  const close = (move) => {
    chooser.remove();
    if (usesKeyboard) board.cell(to).focus();
    if (move) onChoice(move);
  };
  const buttons = moves.map((move, place) => {
    const letter = move.promotion ?? "";
    const name = capital(roleOf(letter));
    const button = h("button", { title: name, "aria-label": name }, pieceImage(letter));
    // The tap that made the move ends on the queen, so a mere click could choose it unasked.
    button.addEventListener("pointerdown", () => close(move));
    button.addEventListener("click", (event) => event.detail === 0 && close(move));
    return styled(button, { x, y: y === 0 ? place : y - place });
  });
  const chooser = h("div.promotion", { role: "dialog", "aria-label": "Promote to" }, buttons);
  chooser.addEventListener("pointerdown", (event) => event.target === chooser && close());
  chooser.addEventListener("mousedown", (event) => event.preventDefault());
  chooser.addEventListener("keydown", (event) => {
    event.stopPropagation();
    const named = moves.find((move) => move.promotion?.toLowerCase() === event.key.toLowerCase());
    if (named || event.key === "Escape") close(named);
  });
  board.element.append(chooser);
  buttons[0].focus({ preventScroll: true });
}
