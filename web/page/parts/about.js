// What game is on the board, and how its unfamiliar pieces move.

import { pieceImage, roleOf } from "../board/piece-set.js";
import { h } from "../dom.js";
import { NEW_MOVES, USUAL_FIL, USUAL_UNICORN, capital } from "../names.js";

/** @param {Tree} tree */
export function legend({ nodes, unicorn, fil }) {
  const present = nodes[0].board.toUpperCase();
  const entries = Object.entries(NEW_MOVES).filter(([letter]) => present.includes(letter));
  const items = entries.map(([letter, usual]) => {
    const changed = { U: unicorn !== USUAL_UNICORN && unicorn, F: fil !== USUAL_FIL && fil }[
      letter
    ];
    const words = changed ? `Leaps as ${changed} in Betza's letters` : usual;
    const name = h("b", `${capital(roleOf(letter))} (${letter})`);
    return h("li", h("span.tile", pieceImage(letter)), h("span", name, words));
  });
  return items.length > 0 && h("ul.legend", items);
}
