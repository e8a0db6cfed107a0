// The Drill screen: lines of one start's theory, with those that were missed coming back.

import { Board } from "../board/board.js";
import { fill, h } from "../dom.js";
import { Drilling } from "../drilling.js";
import { counted } from "../names.js";
import { button, choice } from "../parts/controls.js";
import { Lesson } from "../parts/lesson.js";
import { MoveList } from "../parts/moves.js";
import { enterStart } from "../starts.js";
import { whenDue } from "../store/deck.js";
import { missedLines } from "../store/practice.js";
import { study } from "../study.js";
import { playOn } from "./play.js";

export const create = () => new DrillScreen();

class DrillScreen {
  #board = new Board("Board", ({ san }) => this.#drilling?.attempt(san));
  #about = h("div.card");
  #due = h("p.note");
  /** @type {Lesson<Drilling>} */
  #lesson = new Lesson(this.#board);
  #moves = new MoveList(() => {});
  #reveal = button("Show", () => this.#drilling?.reveal(), { icon: "hint", kind: "tool" });
  /** @type {{ start: Awaited<ReturnType<typeof enterStart>>, side: Side } | null} */
  #subject = null;
  keys = { h: () => this.#reveal.click(), n: () => this.#next() };

  constructor() {
    const { legend, words, offers, entry } = this.#lesson;
    const actions = h(
      "div.actions",
      this.#reveal,
      button("Analyse", () => this.#analyse(), { icon: "lens", kind: "tool" }),
      button("Play on", () => this.#playOn(), { icon: "play", kind: "tool" }),
      button("Skip", () => this.#next(), { icon: "last", kind: "tool" }),
    );
    this.element = h(
      "div.stage.exercise",
      h("aside", this.#about, legend),
      h("div.centre", this.#board.element),
      h("section.panel", h("div.verdict", words, offers), this.#moves.element, actions, entry),
    );
  }

  get #drilling() {
    return this.#lesson.current;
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
    const isFresh = (/** @type {string} */ key) =>
      last?.missed.includes(key) || key === last?.firstKey;
    const card = cards.find(({ isDue, key }) => isDue && !isFresh(key));
    const line = { start: subject.start.name, side: subject.side, moves: card?.moves ?? [] };
    const { pgn } = subject.start;
    this.#lesson.begin((tutor) => new Drilling(pgn, line, card?.key, tutor, () => this.#draw()));
  }

  async #draw() {
    const drilling = this.#drilling;
    if (!drilling?.tree) return;
    const { state, tree, place } = drilling;
    this.#moves.show(tree, place.node);
    this.#reveal.disabled = state === "over";
    const next = button("Next line", () => this.#next(), { kind: "main" });
    this.#lesson.draw(state === "over" && next);
    if (state !== "waiting") this.#due.textContent = dueWords(await this.#cards());
  }

  async #analyse() {
    if (!this.#drilling?.tree) return;
    const { pgn, node } = this.#drilling.place;
    await study.open(pgn, { node, isFlipped: this.#board.isFlipped });
    location.hash = "analyse";
  }

  async #playOn() {
    if (this.#drilling?.tree) await playOn(this.#drilling.tree, this.#drilling.place);
  }
}

/** @param {{ isDue: boolean, due: number }[]} cards */
function dueWords(cards) {
  const due = cards.filter(({ isDue }) => isDue).length;
  if (due) return `${counted(due, "line")} to repeat.`;
  if (cards.length) return `No line to repeat now. The next comes back ${whenDue(cards[0].due)}.`;
  return "Twofold plays the other side. A line that you miss comes back until you know it.";
}
