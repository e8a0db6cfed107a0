// The moves of a position in the built-in theory, in the person's own book, or in their games.

import { fill, h, styled } from "../dom.js";
import { startOf } from "../starts.js";
import { JobSlot, Stopped } from "../requests.js";
import { bookOfGames, explore, keepBook, storedBook } from "../store/books.js";
import { recall, remember } from "../store/settings.js";
import { study } from "../study.js";
import { button, menu } from "./controls.js";
import { tallyBar } from "./tally.js";

const SOURCES = {
  theory: "Opening book",
  games: "My games",
  white: "My games as White",
  black: "My games as Black",
  book: "My own book",
};

export class Explorer {
  #source = recall("explorer", { source: "theory" }).source;
  #extra = h("span");
  #moves = h("div.explored");
  #picker = h("input", { type: "file", hidden: true, "aria-label": "Book to open" });
  #job = new JobSlot();
  /** @type {ReturnType<typeof storedBook> | null} */
  #book = null;
  /** @type {Facts | null} */
  #facts = null;
  /** Counts the showings, so that a late answer is dropped. */
  #showings = 0;
  #onMove;

  /** @param {(san: string) => void} onMove */
  constructor(onMove) {
    this.#onMove = onMove;
    const sources = menu(SOURCES, this.#source, (source) => {
      remember("explorer", { source: (this.#source = source) });
      this.#reopen();
    });
    sources.ariaLabel = "Explore";
    this.#picker.onchange = () => this.#keepBook().finally(() => (this.#picker.value = ""));
    this.element = h("div.explorer", h("div.row", sources, this.#extra, this.#picker), this.#moves);
  }

  /** The person's games and book may change while another screen is shown. */
  forget() {
    this.#job.stop();
    this.#book = null;
  }

  /** @param {Facts} facts */
  async show(facts) {
    const showing = ++this.#showings;
    this.#facts = facts;
    if (this.#source === "theory") return this.#showTheory(facts);
    if (!this.#book) this.#say("note", "Reading…");
    try {
      const book = await (this.#book ??= this.#open());
      const found = book && (await explore(book, study.place));
      if (showing !== this.#showings) return;
      if (this.#source === "book") this.#showBook(book?.name, found);
      else this.#showGames(found?.moves ?? []);
    } catch (error) {
      if (error instanceof Stopped || showing !== this.#showings) return;
      this.#book = null;
      this.#say("problem", Object(error).message);
    }
  }

  #open() {
    const source = this.#source;
    if (source === "book") return storedBook();
    return bookOfGames(source === "white" || source === "black" ? source : null, this.#job);
  }

  #reopen() {
    fill(this.#extra);
    this.forget();
    if (this.#facts) this.show(this.#facts);
  }

  async #keepBook() {
    const [file] = this.#picker.files ?? [];
    if (!file) return;
    await keepBook(file, study.place);
    this.#reopen();
  }

  /** @param {Facts} facts */
  #showTheory({ book }) {
    const start = startOf(study.tree);
    fill(this.#extra, start && h("a", { href: `#opening/${start.name}` }, "About this start"));
    this.#list(book, "The theory has no move here.");
  }

  /**
   * @param {string | undefined} name
   * @param {Explored | null} found
   */
  #showBook(name, found) {
    const choose = button(name ?? "Choose a file", () => this.#picker.click(), { kind: "quiet" });
    choose.title = "Open a Polyglot or Twofold book";
    fill(this.#extra, choose);
    if (found?.refusal) this.#say("problem", found.refusal);
    else if (found) this.#list(found.moves, "Your book has no move here.");
    else this.#say("note", "Open a Polyglot or Twofold book.");
  }

  /** @param {BookMove[]} moves */
  #showGames(moves) {
    const total = moves.reduce((sum, { tally }) => sum + tally.games, 0);
    const rows = moves
      .map((move) => ({ ...move, percent: Math.round((100 * move.tally.games) / total) }))
      .sort((one, other) => other.tally.games - one.tally.games);
    this.#list(rows, "None of these games has a move here.");
  }

  /**
   * @param {BookMove[]} moves
   * @param {string} ifNone
   */
  #list(moves, ifNone) {
    if (!moves.length) return this.#say("note", ifNone);
    const hasScores = moves.some(({ score }) => score !== null);
    const hasGames = moves.some(({ tally }) => tally.games > 0);
    const row = (/** @type {BookMove} */ { san, score, percent, standing, tally }) =>
      h(
        "button",
        { onclick: () => this.#onMove(san), class: standing },
        h("b", san),
        h("span", score),
        standing === "trap"
          ? h("span.blunder", "Trap")
          : styled(h("span.weight", percent > 0 && `${percent}%`), { share: `${percent}%` }),
        h("span", tally.games > 0 && tally.games.toLocaleString("en")),
        tallyBar(tally),
      );
    const titles = ["Move", hasScores && "Score", "Played", hasGames && "Games"];
    const heading = h(
      "p.note",
      { "aria-hidden": "true" },
      titles.map((title) => h("span", title)),
    );
    fill(this.#moves, heading, moves.map(row));
    this.#moves.classList.add("listed");
    this.#moves.scrollTop = 0;
  }

  /**
   * @param {"note" | "problem"} kind
   * @param {string} words
   */
  #say(kind, words) {
    fill(this.#moves, h("p", { class: kind }, words));
    this.#moves.classList.remove("listed");
  }
}
