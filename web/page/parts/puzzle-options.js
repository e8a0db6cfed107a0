// The choice of what puzzles to solve.

import { fill, h } from "../dom.js";
import { capital, variantTitle } from "../names.js";
import { recall, remember } from "../store/settings.js";
import { choice, field, menu } from "./controls.js";

export const BAND = 200;

/**
 * Such as "Back rank mate" or "Mate in 2".
 * @param {string} theme
 */
export const themeTitle = (theme) =>
  capital(theme.replace(/[A-Z]|\d+/g, (start) => ` ${start.toLowerCase()}`));

/**
 * The lowest rating of the band that holds a puzzle.
 * @param {PuzzleEntry} puzzle
 */
export const bandOf = ({ rating }) => String(rating - (rating % BAND));

export class PuzzleOptions {
  values = recall("puzzles", { mode: "rated", pool: "symchess", theme: "", band: "" });
  #game;
  #filters = h("div.fields");
  #filtered = "";
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    const modes = { rated: "Rated", daily: "Daily", own: "My errors" };
    const pools = ["symchess", "tsc"].map((pool) => [pool, variantTitle(pool)]);
    const games = menu(Object.fromEntries(pools), this.values.pool, (pool) =>
      this.change({ pool, theme: "", band: "" }),
    );
    this.#game = field("Game", games);
    this.element = h(
      "div.card",
      choice("Puzzles", modes, this.values.mode, (mode) => this.change({ mode })),
      this.#game,
      this.#filters,
    );
    this.#showMode();
  }

  get pool() {
    return /** @type {Pool} */ (this.values.pool);
  }

  /** @param {Partial<PuzzleOptions["values"]>} values */
  change(values) {
    Object.assign(this.values, values);
    remember("puzzles", values);
    this.#showMode();
    this.#onChange();
  }

  /**
   * Offers the themes and ratings that the chosen game's puzzles have.
   * @param {PuzzleEntry[]} puzzles
   */
  offer(puzzles) {
    if (this.#filtered === this.pool) return;
    this.#filtered = this.pool;
    const themes = [...new Set(puzzles.flatMap(({ themes }) => themes))].sort();
    const bands = [...new Set(puzzles.map(bandOf))].sort((one, other) => +one - +other);
    if (!themes.includes(this.values.theme)) this.values.theme = "";
    if (!bands.includes(this.values.band)) this.values.band = "";
    /** @type {(any: string, values: string[], title: (value: string) => string) => [string, string][]} */
    const choices = (any, values, title) =>
      ["", ...values].map((value) => [value, value ? title(value) : any]);
    const themeMenu = menu(choices("Any", themes, themeTitle), this.values.theme, (theme) =>
      this.change({ theme }),
    );
    const range = (/** @type {string} */ low) => `${low} to ${Number(low) + BAND - 1}`;
    const bandMenu = menu(choices("Near mine", bands, range), this.values.band, (band) =>
      this.change({ band }),
    );
    fill(this.#filters, field("Theme", themeMenu), field("Rating", bandMenu));
  }

  #showMode() {
    const { mode } = this.values;
    for (const radio of this.element.querySelectorAll("input"))
      radio.checked = radio.value === mode;
    this.#game.hidden = mode === "own";
    this.#filters.hidden = mode !== "rated";
  }
}
