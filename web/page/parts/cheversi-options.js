// The choice of a Cheversi version and its count.

import { fill, h } from "../dom.js";
import { recall, remember } from "../store/settings.js";
import { button, choice, field, menu, once, toggle } from "./controls.js";

/** @type {Record<string, string>} */
export const CHEVERSI_RULES = {
  doubling:
    "Lift all eight pieces of one colour, and put them back so as to double the count. None may land where its like was dealt.",
  maximum: "Place all sixteen pieces, one at a time, for the highest count.",
  ladder:
    "Move each piece exactly once, with an ordinary move, and end exactly on the goal. Each win raises the goal by one.",
};

export const COUNTS = {
  attacks: "Attacks on empty squares",
  "attacks-all": "Attacks on any square",
  squares: "Empty squares attacked",
  "squares-all": "All squares attacked",
};

const DEALS = { easy: "Easy", medium: "Medium", hard: "Hard", random: "Random, seldom winnable" };

export class CheversiOptions {
  values = recall("cheversi", {
    version: "maximum",
    count: "attacks",
    difficulty: "easy",
    hasHeat: true,
    // The last daily deal, and its date.
    daily: "",
    day: "",
  });
  bests = h("div.fields");
  element = h("div.card");
  #detail = h("div.fields");
  #rungs = h("div.fields");
  #listeners;

  /**
   * @param {Record<"onGame" | "onLooks" | "onDaily" | "onShare", () => void> &
   *   { onDeal: (offset?: number) => void }} listeners
   */
  constructor(listeners) {
    this.#listeners = listeners;
    this.#show();
  }

  /**
   * Makes a choice for the person.
   * @param {Partial<CheversiOptions["values"]>} values
   */
  choose(values) {
    const isNew = Object.entries(values).some(([key, value]) => Object(this.values)[key] !== value);
    this.set(values);
    if (isNew) this.#show();
  }

  #show() {
    const { onLooks, onDaily } = this.#listeners;
    const { version, count, hasHeat } = this.values;
    const versions = { doubling: "I", maximum: "II", ladder: "III" };
    fill(
      this.element,
      h("h2", "Cheversi Solitaire"),
      choice("Version", versions, version, (version) => this.#change({ version })),
      this.#detail,
      once(button("Today's deal", onDaily, { icon: "target" })),
      this.bests,
      field(
        "What scores",
        menu(COUNTS, count, (count) => this.#change({ count })),
      ),
      toggle("Heat map of attacks", hasHeat, (isOn) => {
        this.set({ hasHeat: isOn });
        onLooks();
      }),
    );
    this.#showDetail();
  }

  /** Under the other counts next to no deal can be won, so the dealer would find none. */
  get difficulty() {
    return this.values.count === "attacks" ? this.values.difficulty : "random";
  }

  /**
   * @param {number} offset The rung on the board.
   * @param {number} top The highest that is open.
   */
  showRungs(offset, top) {
    const key = `${offset} ${top}`;
    if (this.#rungs.dataset.key === key) return;
    this.#rungs.dataset.key = key;
    const rungs = Array.from(
      { length: top + 1 },
      (_, rung) => `+${rung}${rung < top ? ", won" : ""}`,
    );
    const hadFocus = this.#rungs.contains(document.activeElement);
    const choices = menu(Object.entries(rungs), String(offset), (rung) =>
      this.#listeners.onDeal(Number(rung)),
    );
    fill(this.#rungs, top > 0 && field("Rung", choices));
    if (hadFocus) choices.focus();
  }

  /** @param {Partial<CheversiOptions["values"]>} values */
  set(values) {
    Object.assign(this.values, values);
    remember("cheversi", values);
  }

  /** @param {Record<string, string>} values */
  #change(values) {
    this.set(values);
    this.#showDetail();
    this.#listeners.onGame();
  }

  #showDetail() {
    const { version, count, difficulty } = this.values;
    const deals = menu(DEALS, difficulty, (difficulty) => {
      this.set({ difficulty });
      this.#listeners.onDeal();
    });
    const dealing = [
      count === "attacks"
        ? field("Deal", deals)
        : h("p.note", "With this count the deals are random, and next to none can be won."),
      once(button("New deal", () => this.#listeners.onDeal(), { icon: "again" })),
      button("Share a deal", this.#listeners.onShare, { icon: "link" }),
    ];
    fill(
      this.#detail,
      h("p", CHEVERSI_RULES[version]),
      version === "doubling" && dealing,
      version === "ladder" && this.#rungs,
    );
  }
}
