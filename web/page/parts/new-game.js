// The dialog that begins a game.

import { fill, h } from "../dom.js";
import { catalogue, otherSide } from "../names.js";
import { careerIn, ratedGames } from "../store/rating.js";
import { recall, remember } from "../store/settings.js";
import { settle, usualTerms } from "../terms.js";
import { attempt, button, choice, field, menu, openDialog } from "./controls.js";
import { SetupForm, USUAL_SETUP } from "./setup.js";

const CLOCKS = ["1+0", "3+2", "5+0", "5+3", "10+0", "10+5", "15+10", "30+20"];
/** @type {Gift[]} */
const GIFTS = ["pawn", "knight", "rook", "queen"];

/** @type {[number, string][]} */
const CLASSES = [
  [2500, "grandmaster"],
  [2200, "master"],
  [2000, "expert"],
  [1700, "strong club player"],
  [1400, "club player"],
  [1150, "casual player"],
  [950, "beginner"],
  [0, "just learning"],
];

/** @param {number} level */
function levelWords(level) {
  const elo = catalogue.levelRatings.at(level);
  const [, words] = CLASSES.find(([least]) => elo && elo >= least) ?? [];
  return elo ? `${words}, rated ${elo}` : "full strength";
}

/**
 * @param {(pgn: string, terms: Terms, odds?: Odds) => Promise<unknown>} onStart
 * @param {Partial<typeof USUAL_SETUP>} [given] A start that the person has brought along.
 */
export function openNewGame(onStart, given) {
  const setup = new SetupForm({ ...recall("setup", USUAL_SETUP), ...given });
  const terms = usualTerms();
  const level = new LevelField(terms);
  const odds = new OddsField(() => level.advise(pool, odds.isGiven));
  /** @type {Pool | null} */
  let pool = null;
  setup.onShow = (start) => level.advise((pool = start?.pool ?? null), odds.isGiven);
  /** @param {string} chosen */
  const takeSide = (chosen) => {
    terms.side = chosen;
    level.element.hidden = chosen === "both";
    odds.show(chosen === "both");
  };
  takeSide(terms.side);
  const sides = { white: "White", random: "Random", black: "Black", both: "Two people" };
  const begin = () =>
    attempt(setup.problem, async () => {
      const settled = settle(terms);
      await onStart((await setup.start()).pgn, settled, odds.value(settled));
      if (!given) remember("setup", setup.values);
      remember("terms", terms);
      dialog.close();
    });
  const start = button("Start the game", begin, { kind: "main" });
  const dialog = openDialog(
    "New game",
    setup.element,
    choice("You play", sides, terms.side, takeSide),
    level.element,
    h("div.pair", clockFields(terms), odds.element),
    h("footer", start),
  );
  start.focus();
}

/** The slider, and the level that would give an even game. */
class LevelField {
  #slider = h("input", { type: "range", min: 0, max: catalogue.topLevel });
  #field = field("Level", this.#slider);
  #advice = h("p.note.advice");
  element = h("div", this.#field, this.#advice);
  #terms;
  /** @type {object | null} */
  #asked = null;

  /** @param {{ level: number }} terms */
  constructor(terms) {
    this.#terms = terms;
    this.#slider.oninput = () => this.#set(this.#slider.valueAsNumber);
    this.#set(terms.level);
  }

  /**
   * @param {Pool | null} pool
   * @param {boolean} hasOdds
   */
  async advise(pool, hasOdds) {
    const asked = (this.#asked = {});
    if (!pool || hasOdds) return fill(this.#advice, "This game will not count for a rating.");
    const career = await careerIn(pool, ratedGames);
    if (asked !== this.#asked) return;
    if (!career) return fill(this.#advice, "Play with no hint or take-back to get a rating.");
    const { ratings, evenLevel } = career;
    const take = button(`Level ${evenLevel}`, () => this.#set(evenLevel), { kind: "quiet" });
    fill(this.#advice, `You are rated ${ratings.at(-1)?.elo}. For an even game, try`, take);
  }

  /** @param {number} level */
  #set(level) {
    this.#slider.valueAsNumber = this.#terms.level = level;
    this.#field.children[0].textContent = `Level ${level}: ${levelWords(level)}`;
  }
}

/** The first giver is Twofold or else White, and the second is the other side. */
class OddsField {
  element = h("div");
  #chosen = "";
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get isGiven() {
    return this.#chosen !== "";
  }

  /** @param {boolean} isTwoPeople */
  show(isTwoPeople) {
    const givers = isTwoPeople ? ["White gives", "Black gives"] : ["Twofold gives", "You give"];
    const choices = givers.flatMap((giver, place) =>
      GIFTS.map((gift) => [`${gift} ${place}`, `${giver} a ${gift}`]),
    );
    const odds = menu({ "": "None", ...Object.fromEntries(choices) }, this.#chosen, (chosen) => {
      this.#chosen = chosen;
      this.#onChange();
    });
    fill(this.element, field("Odds", odds));
  }

  /**
   * @param {Terms} terms
   * @returns {Odds | undefined}
   */
  value({ engineSide }) {
    const [name, place] = this.#chosen.split(" ");
    const [gift, first] = [GIFTS.find((one) => one === name), engineSide ?? "white"];
    return gift && { gift, giver: place === "0" ? first : otherSide(first) };
  }
}

/** @param {{ clock: string }} terms */
function clockFields(terms) {
  const input = h("input", { value: terms.clock, placeholder: "20+15" });
  input.oninput = () => (terms.clock = input.value.trim());
  const custom = field("Minutes + seconds a move", input);
  custom.hidden = !terms.clock || CLOCKS.includes(terms.clock);
  const usual = Object.fromEntries(
    CLOCKS.map((clock) => [clock, clock.replace("+", " min + ") + " s"]),
  );
  const choices = { "": "No clock", ...usual, other: "Another…" };
  const clocks = menu(choices, custom.hidden ? terms.clock : "other", (clock) => {
    custom.hidden = clock !== "other";
    if (custom.hidden) input.value = terms.clock = clock;
  });
  return h("div.fields", field("Clock", clocks), custom);
}
