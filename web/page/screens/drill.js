// The Drill screen: lines of one start's theory, with those that were missed coming back.

import { Board } from "../board/board.js";
import { fill, h } from "../dom.js";
import { Drilling } from "../drilling.js";
import { counted } from "../names.js";
import { legend } from "../parts/about.js";
import { button, choice, fillButtons, moveEntry } from "../parts/controls.js";
import { MoveList } from "../parts/moves.js";
import { ask } from "../requests.js";
import { enterStart } from "../starts.js";
import { whenDue } from "../store/deck.js";
import { missedLines } from "../store/practice.js";
import { study } from "../study.js";
import { Tutor } from "../tutor.js";
import { proposeGame } from "./play.js";

export const create = () => new DrillScreen();

class DrillScreen {
  #board = new Board("Board", ({ san }) => this.#drilling?.attempt(san));
  #about = h("div.card");
  #due = h("p.note");
  #legend = h("div.card");
  #words = h("div.fields", { role: "status" });
  #offers = h("div.pair");
  #moves = new MoveList(() => {});
  #reveal = button("Show", () => this.#drilling?.reveal(), { icon: "hint", kind: "tool" });
  #entry = moveEntry(async (text) => this.#drilling?.attempt(text));
  /** @type {{ start: Awaited<ReturnType<typeof enterStart>>, side: Side } | null} */
  #subject = null;
  /** @type {Drilling | null} */
  #drilling = null;
  keys = { h: () => this.#reveal.click(), n: () => this.#next() };

  constructor() {
    this.#board.onIdlePress = () => this.#drilling?.state === "missed" && this.#drilling.retry();
    const actions = h(
      "div.actions",
      this.#reveal,
      button("Analyse", () => this.#analyse(), { icon: "lens", kind: "tool" }),
      button("Play on", () => this.#playOn(), { icon: "play", kind: "tool" }),
      button("Skip", () => this.#next(), { icon: "last", kind: "tool" }),
    );
    this.element = h(
      "div.stage.exercise",
      h("aside", this.#about, this.#legend),
      h("div.centre", this.#board.element),
      h(
        "section.panel",
        h("div.verdict", this.#words, this.#offers),
        this.#moves.element,
        actions,
        this.#entry,
      ),
    );
  }

  /** @param {string[]} details */
  async enter([name, colour]) {
    const side = colour === "black" ? "black" : "white";
    if (this.#subject?.start.name === name && this.#subject.side === side) return;
    const start = await enterStart(name);
    this.#subject = { start, side };
    const sides = choice("You play", { white: "White", black: "Black" }, side, (other) =>
      location.replace(`#drill/${name}/${other}`),
    );
    const page = h("a", { href: `#opening/${name}` }, "Main lines and traps");
    fill(this.#about, h("h2", start.title), sides, this.#due, page);
    await this.#next();
  }

  leave() {
    this.#board.dismiss();
  }

  async #cards() {
    const { start, side } = this.#subject ?? {};
    const cards = await missedLines.cards();
    return cards.filter((card) => card.start === start?.name && card.side === side);
  }

  /** What has just been missed waits for one line, or it would be no test of memory. */
  async #next() {
    const [subject, cards] = [this.#subject, await this.#cards()];
    if (!subject || subject !== this.#subject) return;
    const last = this.#drilling;
    last?.stop();
    this.#board.dismiss();
    this.#entry.forget();
    const isFresh = (/** @type {string} */ key) =>
      last?.missed.includes(key) || key === last?.firstKey;
    const card = cards.find(({ isDue, key }) => isDue && !isFresh(key));
    const line = { start: subject.start.name, side: subject.side, moves: card?.moves ?? [] };
    const tutor = new Tutor(this.#board, this.#words);
    this.#drilling = new Drilling(subject.start.pgn, line, card?.key, tutor, () => this.#draw());
  }

  async #draw() {
    const drilling = this.#drilling;
    if (!drilling?.tree) return;
    const { state, tree, place } = drilling;
    this.#moves.show(tree, place.node);
    this.#reveal.disabled = state === "over";
    const retry = button("Try again", () => drilling.retry(), { kind: "main" });
    const next = button("Next line", () => this.#next(), { kind: "main" });
    const offers = [state === "missed" && retry, state === "over" && next];
    fillButtons(
      this.#offers,
      offers,
      this.#board.cells.find(({ tabIndex }) => tabIndex === 0),
    );
    const pieces = legend(tree);
    fill(this.#legend, pieces);
    this.#legend.hidden = !pieces;
    this.#due.textContent = dueWords(await this.#cards());
  }

  async #analyse() {
    if (!this.#drilling?.tree) return;
    const { pgn, node } = this.#drilling.place;
    await study.open(pgn, { node, isFlipped: this.#board.isFlipped });
    location.hash = "analyse";
  }

  async #playOn() {
    if (!this.#drilling?.tree) return;
    const { variant, unicorn } = this.#drilling.tree;
    const { fen } = await ask("facts", this.#drilling.place);
    await proposeGame({ variant, unicorn, kind: "fen", fen });
  }
}

/** @param {{ isDue: boolean, due: number }[]} cards */
function dueWords(cards) {
  const due = cards.filter(({ isDue }) => isDue).length;
  if (due) return `${counted(due, "line")} to repeat.`;
  if (cards.length) return `No line to repeat now. The next comes back ${whenDue(cards[0].due)}.`;
  return "Twofold plays the other side. A line that you miss comes back until you know it.";
}
