// The Analyse screen.

import { Board } from "../board/board.js";
import { heatMarks } from "../board/squares.js";
import { copy, h } from "../dom.js";
import { EnginePanel } from "../parts/engine.js";
import {
  attempt,
  field,
  iconButton,
  menu,
  moveEntry,
  problemLine,
  stepper,
} from "../parts/controls.js";
import { KnowledgePanel } from "../parts/knowledge.js";
import { MoveList } from "../parts/moves.js";
import { NotesPanel } from "../parts/notes.js";
import { acceptDrops, openText } from "../parts/open.js";
import { soundMove } from "../parts/sound.js";
import { StudyCard } from "../parts/study-card.js";
import { lineFrom } from "../paths.js";
import { ask } from "../requests.js";
import { study } from "../study.js";

const MAPS = {
  "": "None",
  influence: "Total influence",
  attacks: "Attacks in this position",
  protection: "Pawn protection",
};

/** @type {Record<string, string>} */
const MAP_MEANINGS = {
  influence:
    "Namik Zade's measure: how many squares one piece of each kind attacks from each square of an empty board.",
  attacks: "How many pieces, of either side, attack each square.",
  protection: "How many pieces of its own side protect each pawn.",
};

export const create = () => new AnalyseScreen();

class AnalyseScreen {
  #board = new Board("Board", ({ san }) => this.#play([san]));
  #moves = new MoveList((node) => study.navigate(() => node));
  #engine = new EnginePanel(this.#board, (moves) => this.#play(moves));
  #knowledge = new KnowledgePanel(
    (san) => this.#play([san]),
    () => this.#learnFacts(true),
  );
  #notes = new NotesPanel();
  #card = new StudyCard();
  #fen = h("input", { "aria-label": "FEN", spellcheck: "false", autocomplete: "off" });
  #fenProblem = problemLine();
  #entry = moveEntry((text) => this.#play([text]));
  #mapMeaning = h("p.note");
  /** @type {MapName | ""} */
  #map = "";
  /** @type {Facts | null} */
  #facts = null;
  /** The start and the moves to the position that `#facts` and the engine are about. */
  #subject = "";

  constructor() {
    const steps = stepper({
      first: () => study.navigate(() => 0),
      back: () => study.navigate((tree, node) => tree.nodes[node].parent),
      forward: () => study.navigate((tree, node) => tree.nodes[node].children[0]),
      last: () => study.navigate((tree, node) => lineFrom(tree, node).at(-1)),
      flip: () => study.flip(),
    });
    this.keys = { ...steps.keys, ...this.#engine.keys, Undo: () => study.undo() };
    this.#board.arrows.onDraw = (marks) => study.edit({ kind: "marks", marks });
    const maps = menu(MAPS, "", (map) => {
      this.#map = /** @type {MapName | ""} */ (map);
      this.#mapMeaning.textContent = MAP_MEANINGS[map] ?? "";
      study.redraw();
    });
    this.element = h(
      "div.stage.analyse",
      h(
        "aside",
        this.#card.element,
        this.#notes.element,
        h("div.card", field("Overlay", maps), this.#mapMeaning),
      ),
      h("div.centre", this.#engine.bar.element, this.#board.element),
      h(
        "section.panel",
        this.#engine.element,
        this.#moves.element,
        this.#knowledge.element,
        steps.element,
        this.#entry,
      ),
      this.#fenForm(),
    );
    acceptDrops(this.element);
  }

  async enter() {
    await study.restore();
    if (!this.element.isConnected) return;
    study.onChange = (isOwnEdit = false) => this.#update(isOwnEdit);
    study.onChange();
  }

  leave() {
    study.onChange = () => {};
    this.#subject = "";
    this.#engine.show(null);
    this.#knowledge.explorer.forget();
    this.#board.dismiss();
    this.#forgetRefusals();
  }

  /** @param {string[]} moves */
  async #play(moves) {
    await study.play(moves).catch((error) => {
      this.#drawBoard();
      throw error;
    });
    soundMove(study.tree.nodes[study.current.parent ?? 0], study.current);
  }

  #fenForm() {
    const problem = this.#fenProblem;
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      attempt(problem, () => openText(this.#fen.value));
    };
    const copyButton = iconButton("copy", "Copy the FEN", () =>
      copy(this.#facts?.fen ?? "", "FEN"),
    );
    return h(
      "form.under",
      { onsubmit },
      h("div.row", h("b", "FEN"), this.#fen, copyButton),
      problem,
    );
  }

  #forgetRefusals() {
    this.#entry.forget();
    this.#fenProblem.textContent = "";
  }

  /** @param {boolean} isOwnEdit */
  #update(isOwnEdit) {
    this.#moves.show(study.tree, study.node);
    this.#card.show();
    this.#notes.show(isOwnEdit);
    this.#learnFacts(false);
    this.#drawBoard();
  }

  /** @param {boolean} isForced Even if the position is the same, as it is after a comment. */
  async #learnFacts(isForced) {
    const subject = subjectOf(study.tree, study.node);
    if (subject === this.#subject && !isForced) return;
    [this.#subject, this.#facts] = [subject, null];
    this.#forgetRefusals();
    this.#engine.wait();
    const facts = await ask("facts", study.place);
    if (subject !== this.#subject) return;
    this.#facts = facts;
    this.#fen.value = facts.fen;
    this.#drawBoard();
    this.#knowledge.show(facts);
    this.#engine.show(facts);
  }

  #drawBoard() {
    const numbers = (this.#map && this.#facts?.maps[this.#map]) || [];
    const marks = heatMarks(numbers);
    this.#board.show(study.current, {
      legal: this.#facts?.legal,
      marks,
      isFlipped: study.isFlipped,
    });
    this.#board.arrows.keep(study.current.comment.marks);
    this.#engine.bar.element.classList.toggle("flipped", study.isFlipped);
  }
}

/**
 * @param {Tree} tree
 * @param {number} last
 */
function subjectOf({ nodes, variant, unicorn, fen }, last) {
  const words = [variant, unicorn, fen];
  for (let node = nodes[last]; node.parent !== null; node = nodes[node.parent])
    words.push(node.san);
  return words.join(" ");
}
