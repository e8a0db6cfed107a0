// All of a design but its men and its name: the leaps, the promotions and castling.

import { pieceImage, roleOf } from "../board/piece-set.js";
import { widthOf } from "../board/squares.js";
import { fill, h } from "../dom.js";
import { capital, catalogue } from "../names.js";
import { field, menu, toggle } from "./controls.js";

/** @typedef {(change: Partial<Blueprint>) => void} OnChange */

/**
 * @param {string} letters
 * @param {string} letter
 */
const toggled = (letters, letter) =>
  letters.includes(letter) ? letters.replace(letter, "") : letters + letter;

/**
 * A leap goes every way alike, so one click sets all of its squares.
 * @param {string} piece
 * @param {string} leap
 * @param {(leap: string) => void} onChange
 */
function leapGrid(piece, leap, onChange) {
  const width = widthOf(catalogue.leapGrid);
  const middle = Math.floor(width / 2);
  const squares = [...catalogue.leapGrid].map((atom, index) => {
    if (atom === " ") return h("span", pieceImage(piece));
    const [across, up] = [(index % width) - middle, middle - Math.floor(index / width)];
    return h("button", {
      type: "button",
      "aria-label": `${across} across and ${up} up`,
      "aria-pressed": String(leap.includes(atom)),
      // The others repeat these, and would only lengthen the keyboard's way.
      tabindex: across >= up && up >= 0 ? 0 : -1,
      onclick: () => onChange(toggled(leap, atom)),
    });
  });
  const title = `${capital(roleOf(piece))}'s leap`;
  return h("fieldset.field", h("legend", title), h("div.leaps", squares));
}

/**
 * @param {Blueprint} blueprint
 * @param {string} letters
 * @param {OnChange} onChange
 */
function promotionField({ promotions }, letters, onChange) {
  const choices = [...letters.replace(/[PK]/g, "")].map((letter) => {
    const title = capital(roleOf(letter));
    const onclick = () => onChange({ promotions: toggled(promotions, letter) });
    const pressed = String(promotions.includes(letter));
    const attributes = { type: "button", title, "aria-label": title, "aria-pressed": pressed };
    return h("button", { ...attributes, onclick }, pieceImage(letter));
  });
  return h("fieldset.field", h("legend", "A pawn promotes to"), h("div.promotions", choices));
}

/**
 * @param {Blueprint} blueprint
 * @param {OnChange} onChange
 */
function castlingFields({ board, castles, targets }, onChange) {
  const files = [..."abcdefghij".slice(0, widthOf(board))];
  const choices = Object.fromEntries(files.map((letter, file) => [file, `${letter}-file`]));
  /** @type {(side: number, wing: number) => HTMLElement} */
  const target = (side, wing) => {
    const choose = (/** @type {string} */ file) => {
      const changed = structuredClone(targets);
      changed[side][wing] = Number(file);
      onChange({ targets: changed });
    };
    const label = `${["White", "Black"][side]} castles ${["left", "right"][wing]} to`;
    return field(label, menu(choices, String(targets[side][wing]), choose));
  };
  return [
    toggle("Castling", castles, (isOn) => onChange({ castles: isOn, unseen: null })),
    castles && h("div.pair", target(0, 0), target(0, 1), target(1, 0), target(1, 1)),
  ];
}

/**
 * The focus stays on the control that had it.
 * @param {HTMLElement} element
 * @param {Blueprint} blueprint
 * @param {string} letters The pieces that its board can hold.
 * @param {OnChange} onChange
 */
export function showDesignFields(element, blueprint, letters, onChange) {
  const controls = () => [...element.querySelectorAll("button, input, select")];
  const focus = controls().findIndex((control) => control === document.activeElement);
  const leaps = h(
    "div.pair",
    leapGrid("U", blueprint.unicorn, (unicorn) => onChange({ unicorn })),
    leapGrid("F", blueprint.fil, (fil) => onChange({ fil })),
  );
  fill(
    element,
    letters.includes("U") && leaps,
    promotionField(blueprint, letters, onChange),
    castlingFields(blueprint, onChange),
  );
  /** @type {HTMLElement | undefined} */ (controls()[focus])?.focus({ preventScroll: true });
}
