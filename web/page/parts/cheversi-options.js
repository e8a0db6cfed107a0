// The choice of a Cheversi version and its count.

import { fill, h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { button, choice, field, menu, toggle } from "./controls.js";

/** @type {Record<string, string>} */
export const CHEVERSI_RULES = {
  doubling:
    "Lift all eight pieces of one colour, and put them back so as to double the count. None may land where its like was dealt.",
  maximum: "Place all sixteen pieces, one at a time, for the highest count.",
  ladder:
    "Move each piece exactly once, with an ordinary move, and end exactly on the goal. Each win raises the goal by one.",
};

const COUNTS = {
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
  });
  #detail = h("div.fields");
  #onGame;

  /**
   * @param {(isFresh: boolean) => void} onGame
   * @param {() => void} onLooks
   */
  constructor(onGame, onLooks) {
    this.#onGame = onGame;
    const { version, count, hasHeat } = this.values;
    const versions = { doubling: "I", maximum: "II", ladder: "III" };
    this.element = h(
      "div.card",
      h("h2", "Cheversi Solitaire"),
      choice("Version", versions, version, (version) => this.#change({ version }, false)),
      this.#detail,
      field(
        "What scores",
        menu(COUNTS, count, (count) => this.#change({ count }, false)),
      ),
      toggle("Heat map of attacks", hasHeat, (isOn) => {
        remember("cheversi", Object.assign(this.values, { hasHeat: isOn }));
        onLooks();
      }),
    );
    this.#showDetail();
  }

  /**
   * @param {Record<string, string>} values
   * @param {boolean} isFresh
   */
  #change(values, isFresh) {
    remember("cheversi", Object.assign(this.values, values));
    if ("version" in values) this.#showDetail();
    this.#onGame(isFresh);
  }

  #showDetail() {
    const { version, difficulty } = this.values;
    const dealing = [
      field(
        "Deal",
        menu(DEALS, difficulty, (difficulty) => this.#change({ difficulty }, true)),
      ),
      button("New deal", () => this.#onGame(true), { icon: "again" }),
    ];
    fill(this.#detail, h("p", CHEVERSI_RULES[version]), version === "doubling" && dealing);
  }
}
