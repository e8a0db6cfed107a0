// Choosing a game and its start, with a picture of the choice.

import { thumbnail } from "../board/squares.js";
import { fill, h } from "../dom.js";
import {
  USUAL_UNICORN,
  catalogue,
  takesAnyUnicorn,
  variantChoices,
  variantNamed,
} from "../names.js";
import { ask } from "../requests.js";
import { button, choice, field, menu, problemLine } from "./controls.js";

export const USUAL_SETUP = {
  variant: "symchess",
  unicorn: USUAL_UNICORN,
  kind: "usual",
  number: 1,
  fen: "",
};

/** @param {number} count */
const randomFrom1 = (count) => 1 + Math.floor(Math.random() * count);

/** Three throws, after any fives and sixes that the rooks cannot use. */
function throwDice() {
  const throws = [randomFrom1(6)];
  while (throws[throws.length - 1] > 4) throws.push(randomFrom1(6));
  return [...throws, randomFrom1(6), randomFrom1(6)].join(" ");
}

export class SetupForm {
  problem = problemLine();
  /** @type {(start: Start | null) => void} */
  onShow = () => {};
  #fields = h("div.fields");
  #detail = h("div.fields");
  #preview = h("figure.preview");
  #dice = throwDice();
  /** @type {Promise<Start> | undefined} */
  #start;
  element = h("div.setup", this.#preview, this.#fields);

  /** @param {typeof USUAL_SETUP} values */
  constructor(values) {
    this.values = { ...values };
    const variants = menu(variantChoices(values.variant), values.variant, (variant) => {
      Object.assign(this.values, { variant, number: 1 });
      this.#showDetail();
    });
    fill(this.#fields, field("Game", variants), this.#detail, this.problem);
    this.#showDetail();
  }

  /** The start that is shown. If there is none, it fails with the reason. */
  start() {
    return this.#start ?? this.#refresh();
  }

  #showDetail() {
    const { values } = this;
    const { name, hasManyStarts } = variantNamed(values.variant);
    /** @type {Record<string, string>} */
    const kinds = hasManyStarts ? { lot: "By lot", number: "Number" } : { usual: "Usual" };
    if (name === "tsc") kinds.dice = "Dice";
    kinds.fen = "FEN";
    if (!(values.kind in kinds)) [values.kind] = Object.keys(kinds);
    const source = h("div.fields", this.#source());
    const kind = choice("Start", kinds, values.kind, (chosen) => {
      values.kind = chosen;
      fill(source, this.#source());
      this.#refresh();
    });
    const leap = unicornField(values.unicorn, (unicorn) => this.#change({ unicorn }));
    fill(this.#detail, kind, source, takesAnyUnicorn(name) && leap);
    this.#refresh();
  }

  #source() {
    const { kind, number, fen, variant } = this.values;
    if (kind === "number" && variant === "tsc") {
      const arrays = catalogue.tscArrays.map((array, index) => [
        index + 1,
        `${index + 1} ${array}`,
      ]);
      const onChange = (/** @type {string} */ value) => this.#change({ number: Number(value) });
      return field("Position", menu(Object.fromEntries(arrays), String(number), onChange));
    }
    const input = h("input", { spellcheck: "false", autocomplete: "off" });
    if (kind === "number") {
      Object.assign(input, { type: "number", min: 0, value: number });
      input.oninput = () =>
        this.#change({ number: Math.abs(Math.trunc(input.valueAsNumber || 0)) });
      return field("Position", input);
    }
    if (kind === "fen") {
      input.value = fen;
      input.oninput = () => this.#change({ fen: input.value });
      return field("FEN", input);
    }
    if (kind === "lot") return button("Draw again", () => this.#refresh(), { icon: "again" });
    if (kind !== "dice") return null;
    const setDice = (/** @type {string} */ dice) => {
      input.value = this.#dice = dice;
      this.#refresh();
    };
    input.value = this.#dice;
    input.oninput = () => setDice(input.value);
    const again = button("Throw", () => setDice(throwDice()), { icon: "again" });
    return h("div.row", field("Throws for rooks, knights, bishops", input), again);
  }

  /** @param {Partial<typeof USUAL_SETUP>} values */
  #change(values) {
    Object.assign(this.values, values);
    this.#refresh();
  }

  #refresh() {
    const { variant, unicorn, kind, number, fen } = this.values;
    const throws = (this.#dice.match(/\d/g) ?? []).map(Number);
    const choice = /** @type {StartChoice} */ ({ kind, number, fen, throws });
    // Where the leap's field is hidden, what it holds must not count.
    const leap = takesAnyUnicorn(variant) ? unicorn : USUAL_UNICORN;
    const asked = ask("start", { variant, unicorn: leap, start: choice });
    this.#start = asked;
    asked.then(
      (start) => asked === this.#start && this.#show(start, ""),
      (error) => asked === this.#start && this.#show(null, error.message),
    );
    return asked;
  }

  /**
   * @param {Start | null} start
   * @param {string} problem
   */
  #show(start, problem) {
    this.problem.textContent = problem;
    this.onShow(start);
    if (!start) return fill(this.#preview);
    const caption = [start.number !== null && `Start ${start.number}`, ...start.notices];
    fill(this.#preview, thumbnail(start), h("figcaption", caption.filter(Boolean).join("; ")));
  }
}

const LEAPS = {
  C: "3 and 1, the inventor's",
  Z: "3 and 2, the zebra's",
  N: "2 and 1, the knight's",
  CZ: "3 and 1, or 3 and 2",
  NC: "2 and 1, or 3 and 1",
};

/**
 * @param {string} value
 * @param {(betza: string) => void} onChange
 */
export function unicornField(value, onChange) {
  const input = h("input", { value, spellcheck: "false", maxlength: 12 });
  input.oninput = () => onChange(input.value);
  const custom = field("Leap in Betza's letters, from W F D N A H C Z G", input);
  custom.hidden = value in LEAPS;
  const leaps = menu({ ...LEAPS, other: "Another…" }, custom.hidden ? value : "other", (leap) => {
    custom.hidden = leap !== "other";
    if (custom.hidden) onChange((input.value = leap));
  });
  return h("div.fields", field("The Unicorn's leap", leaps), custom);
}
