// All of the editor's position but its pieces.

import { fill, h } from "../dom.js";
import { takesAnyUnicorn, variantChoices, variantNamed } from "../names.js";
import { isSame } from "../store/kinds.js";
import { choice, field, menu, toggle } from "./controls.js";
import { unicornField } from "./setup.js";

/** @typedef {import("../store/kinds.js").EditorPosition} EditorPosition */

const RIGHTS = { K: "White O-O", Q: "White O-O-O", k: "Black O-O", q: "Black O-O-O" };
const LARGEST_COUNTER = 9999;

export class EditorFields {
  element = h("div.fields");
  /**
   * What the fields show. They are made anew only if that is wrong, so the focus stays.
   * @type {EditorPosition | null}
   */
  #shown = null;
  #onChange;
  #onVariant;

  /**
   * @param {(change: Partial<EditorPosition>) => void} onChange
   * @param {(variant: string) => void} onVariant
   */
  constructor(onChange, onVariant) {
    this.#onChange = onChange;
    this.#onVariant = onVariant;
  }

  /** @param {Partial<EditorPosition>} change */
  #change(change) {
    Object.assign(this.#shown ?? {}, change);
    this.#onChange(change);
  }

  /** @param {EditorPosition} position */
  show(position) {
    const shown = { ...position, board: "" };
    if (isSame(shown, this.#shown)) return;
    this.#shown = shown;
    const controls = () => [...this.element.querySelectorAll("input, select")];
    const focus = controls().findIndex((control) => control === document.activeElement);
    const { hasCastling } = variantNamed(shown.variant);
    const rights = Object.entries(RIGHTS).map(([letter, words]) =>
      toggle(words, shown.castling.includes(letter), (isOn) => {
        this.#change({ castling: shown.castling.replace(letter, "") + (isOn ? letter : "") });
      }),
    );
    const passant = h("input", { value: shown.enPassant, maxlength: 3, autocapitalize: "off" });
    passant.onchange = () => this.#change({ enPassant: passant.value.toLowerCase() });
    const sides = { white: "White", black: "Black" };
    fill(
      this.element,
      choice("To move", sides, shown.turn, (turn) => this.#change({ turn })),
      hasCastling && h("fieldset.field", h("legend", "Castling"), h("div.pair", rights)),
      h(
        "div.row",
        field("En passant", passant),
        field("Halfmove clock", this.#counter("halfmoves", 0)),
        field("Move number", this.#counter("moveNumber", 1)),
      ),
      field("Game", menu(variantChoices(shown.variant), shown.variant, this.#onVariant)),
      takesAnyUnicorn(shown.variant) &&
        unicornField(shown.unicorn, (unicorn) => this.#change({ unicorn })),
    );
    /** @type {HTMLElement | undefined} */ (controls()[focus])?.focus();
  }

  /**
   * @param {"halfmoves" | "moveNumber"} name
   * @param {number} min
   */
  #counter(name, min) {
    const input = h("input", {
      type: "number",
      min,
      max: LARGEST_COUNTER,
      value: this.#shown?.[name],
    });
    input.onchange = () => {
      const count = Math.min(Math.max(Math.trunc(input.valueAsNumber) || 0, min), LARGEST_COUNTER);
      input.valueAsNumber = count;
      this.#change({ [name]: count });
    };
    return input;
  }
}
