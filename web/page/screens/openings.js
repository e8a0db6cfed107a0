// The Openings screen: every start that has a theory, with how it fares.

import { thumbnail } from "../board/squares.js";
import { fill, h } from "../dom.js";
import { counted } from "../names.js";
import { choice } from "../parts/controls.js";
import { tallyBar } from "../parts/tally.js";
import { ask } from "../requests.js";
import { knownStarts, openStart, shareWords } from "../starts.js";
import { missedLines } from "../store/practice.js";

export const create = () => new OpeningsScreen();

/** One start. Its figures come later, since the static site has to fetch its theory. */
class StartCard {
  /** @type {Outlook | null} */
  outlook = null;
  figures = h("div.fields");
  due = h("p.mistake");

  /** @param {Awaited<ReturnType<typeof openStart>>} start */
  constructor(start) {
    this.start = start;
    const words = h("div.fields", h("h3", start.title), this.figures, this.due);
    this.element = h("a.card", { href: `#opening/${start.name}` }, thumbnail(start), words);
  }

  async learn() {
    try {
      const { score, share, tally } = (this.outlook ??= await ask("outlook", {
        pgn: this.start.pgn,
      }));
      const results = share && h("span", `White scores ${shareWords(share)}`);
      const bestPlay = score && h("span", `Best play gives ${score}`);
      fill(this.figures, h("p.note.stacked", bestPlay, results), tallyBar(tally));
    } catch (error) {
      fill(this.figures, h("p.problem", Object(error).message));
    }
  }
}

class OpeningsScreen {
  /** @type {StartCard[]} */
  #cards = [];
  #symchess = h("div.cards");
  #tsc = h("div.cards");
  #order = "number";

  constructor() {
    const orders = { number: "By number", rank: "By White's score" };
    const order = choice("Order", orders, this.#order, (order) => {
      this.#order = order;
      this.#arrange();
    });
    const about =
      "Twofold grew this theory by search, and played the games against itself. Choose a start to see its main lines and traps, and to drill them.";
    this.element = h(
      "div.page.openings",
      h("div", h("h2", "Openings"), h("p.note", about)),
      this.#symchess,
      h("header", h("h2", "Total Symmetry Chess"), order),
      this.#tsc,
    );
  }

  async enter() {
    if (!this.#cards.length) {
      const starts = await Promise.all(knownStarts().map(({ name }) => openStart(name)));
      this.#cards = starts.map((start) => new StartCard(start));
    }
    this.#arrange();
    const due = (await missedLines.cards()).filter(({ isDue }) => isDue);
    for (const card of this.#cards) {
      const count = due.filter(({ start }) => start === card.start.name).length;
      card.due.textContent = count ? `${counted(count, "line")} to repeat` : "";
    }
    this.#learn();
  }

  /** One at a time, so that the next screen need not wait for all. */
  async #learn() {
    for (const card of this.#cards) if (this.element.isConnected) await card.learn();
    if (this.#order === "rank") this.#arrange();
  }

  #arrange() {
    const share = (/** @type {StartCard} */ { outlook }) => outlook?.share?.[0] ?? 0;
    const tsc = this.#cards.filter(({ start }) => start.number);
    if (this.#order === "rank") tsc.sort((one, other) => share(other) - share(one));
    const elementOf = (/** @type {StartCard} */ { element }) => element;
    fill(this.#symchess, this.#cards.filter((card) => !tsc.includes(card)).map(elementOf));
    fill(this.#tsc, tsc.map(elementOf));
  }
}
