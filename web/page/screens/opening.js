// The page of one start: its loose pawns, its score, its main lines and its traps.

import { arrowOf } from "../board/arrows.js";
import { Board } from "../board/board.js";
import { download, fill, h, reveal, tell } from "../dom.js";
import { USUAL_UNICORN, capital, counted } from "../names.js";
import { button, stepper } from "../parts/controls.js";
import { clickableLine } from "../parts/moves.js";
import { preferences } from "../parts/preferences.js";
import { tallyBar } from "../parts/tally.js";
import { JobSlot, Stopped, ask } from "../requests.js";
import { enterStart, shareWords } from "../starts.js";
import { study } from "../study.js";
import { proposeGame } from "./play.js";

/** @typedef {Awaited<ReturnType<typeof enterStart>>} OpenedStart */
/**
 * A trap has the verdict on its error, which is the last move of `line`.
 * @typedef {{ line: TheoryLine, steps: Step[], moves: HTMLElement[], verdict?: Verdict }} ShownLine
 */

const MOST_TRAPS = 6;
/** A trap springs within so many half-moves, but not at once: a piece left hanging is no trap. */
const TRAP_PLIES = 5;

export const create = () => new OpeningScreen();

class OpeningScreen {
  #board = new Board("Board", () => {});
  #aside = h("aside");
  #title = h("h2.upper");
  #drills = h("div.pair");
  #mainLines = h("div.fields");
  #traps = h("div.fields");
  #list = h("div.theory", h("h3", "Main lines"), this.#mainLines, h("h3", "Traps"), this.#traps);
  #judging = new JobSlot();
  #writing = new JobSlot();
  /** @type {OpenedStart | null} */
  #start = null;
  /** @type {ShownLine | null} */
  #line = null;
  /** How many of its moves are on the board. */
  #ply = 0;

  constructor() {
    const steps = stepper({
      first: () => this.#go(0),
      back: () => this.#go(this.#ply - 1),
      forward: () => this.#go(this.#ply + 1),
      last: () => this.#go(Infinity),
      flip: () => this.#board.show(this.#board.diagram, { isFlipped: !this.#board.isFlipped }),
    });
    this.keys = steps.keys;
    this.element = h(
      "div.stage.opening",
      this.#aside,
      this.#title,
      h("div.centre", this.#board.element),
      h("section.panel", this.#drills, this.#list, steps.element),
    );
  }

  /** @param {string[]} details */
  async enter([name]) {
    const start = await enterStart(name);
    [this.#start, this.#line] = [start, null];
    for (const part of [this.#aside, this.#mainLines, this.#traps]) fill(part);
    this.#go(0);
    const { pgn, title, outlook } = start;
    const drill = (/** @type {Side} */ side) =>
      button(`Drill as ${capital(side)}`, () => (location.hash = `drill/${name}/${side}`), {
        kind: "main",
      });
    fill(this.#title, title);
    fill(this.#drills, drill("white"), drill("black"));
    const theory = await ask("theory", { pgn });
    if (this.#start !== start) return;
    fill(this.#aside, this.#about(start, outlook, theory), this.#actions(start));
    const lines = theory.lines.map((line, rank) => {
      const steps = untilTransposed(line.steps, theory.lines.slice(0, rank));
      const shown = this.#shown({ ...line, steps });
      const remark = steps.length < line.steps.length && h("span.note", " transposes");
      this.#mainLines.append(h("p.line", h("b", line.score), shown.moves, remark));
      return shown;
    });
    this.#line = lines[0];
    this.#go(0);
    this.#explain(theory.traps);
  }

  leave() {
    this.#start = null;
    this.#judging.stop();
    this.#writing.stop();
  }

  /**
   * @param {OpenedStart} start
   * @param {Outlook} outlook
   * @param {Theory} theory
   */
  #about({ title, number }, { score, share, tally, loosePawns }, { positions }) {
    const facts = {
      "Best play": score,
      "White scores": share && `${shareWords(share)} in ${counted(tally.games, "game")}`,
      "Loose pawns": loosePawns.join(", ") || "None: each has a protector",
      Theory: counted(positions, "position"),
    };
    const rows = Object.entries(facts).map(
      ([name, value]) => value && h("div", h("dt.note", name), h("dd", value)),
    );
    const game = number && h("p.note", "Total Symmetry Chess");
    return h("div.card", h("div", h("h2", title), game), tallyBar(tally), h("dl.fields", rows));
  }

  /** @param {OpenedStart} start */
  #actions({ name, variant, number, pgn }) {
    const setup = number ? { kind: "number", number } : { kind: "usual" };
    const play = () => proposeGame({ variant, unicorn: USUAL_UNICORN, ...setup });
    const save = async () => {
      tell("Writing the study…");
      const countsFromZero = preferences().ranks === "0";
      download(`${name}.pgn`, await this.#writing.run("syllabus", { pgn, countsFromZero }));
    };
    return h(
      "div.card",
      h(
        "div.pair",
        button("Analyse", () => this.#analyse(), { icon: "lens" }),
        button("Play", play, { icon: "play" }),
      ),
      button("All as PGN", save, { icon: "download" }),
    );
  }

  async #analyse() {
    if (!this.#line) return;
    const { line, steps } = this.#line;
    const moves = steps.slice(line.steps.length).map(({ san }) => san);
    const path = line.steps.map(({ san }) => /** @type {Path[number]} */ ([san, 0]));
    const { tree } = await ask("edit", { pgn: line.pgn, path, edit: { kind: "play", moves } });
    await study.open(tree.pgn, { node: this.#ply, isFlipped: this.#board.isFlipped });
    location.hash = "analyse";
  }

  /**
   * A trap is listed once the review has said why it is one.
   * @param {TheoryLine[]} traps
   */
  async #explain(traps) {
    const waiting = h("p.note", { role: "status" }, "Looking at the natural moves that lose…");
    const told = new Set();
    fill(this.#traps, waiting);
    try {
      for (const line of traps) {
        const node = line.steps.length - 1;
        const { number, san } = line.steps[node];
        const { verdict } = await this.#judging.run("judge", { pgn: line.pgn, node, text: san });
        const plies = verdict.motif?.line === "punishment" ? verdict.motif.plies : 0;
        const isMate = verdict.punishment.at(-1)?.san.endsWith("#");
        if (!verdict.isTactic || !plies || plies > TRAP_PLIES || told.has(verdict.words)) continue;
        told.add(verdict.words);
        const punishment = verdict.punishment.slice(0, isMate ? undefined : plies + 2);
        const { moves } = this.#shown(line, { ...verdict, punishment });
        moves[node].classList.add("blunder");
        moves[node].append("?");
        const words = h("p.note", h("b", `${number} ${san}? `), verdict.words);
        waiting.before(h("div.trap", h("p.line", h("b", line.score), moves), words));
        if (this.#traps.childElementCount > MOST_TRAPS) break;
      }
      if (this.#traps.childElementCount > 1) waiting.remove();
      else waiting.textContent = "These lines hold no trap to speak of.";
    } catch (error) {
      if (!(error instanceof Stopped)) waiting.textContent = Object(error).message;
    }
  }

  /**
   * @param {TheoryLine} line
   * @param {Verdict} [verdict]
   */
  #shown(line, verdict) {
    const steps = [...line.steps, ...(verdict?.punishment ?? [])];
    const moves = clickableLine(steps, (place) => {
      this.#line = shown;
      this.#go(place + 1);
      this.#board.element.scrollIntoView({ block: "nearest" });
    });
    /** @type {ShownLine} */
    const shown = { line, steps, moves, verdict };
    return shown;
  }

  /** @param {number} wanted */
  #go(wanted) {
    if (!this.#start) return;
    const { steps = [], moves = [], line, verdict } = this.#line ?? {};
    const ply = (this.#ply = Math.max(0, Math.min(wanted, steps.length)));
    this.#board.show(steps[ply - 1] ?? this.#start);
    const rings = this.#start.outlook.loosePawns.map((at) => ({ from: at, to: at, color: "red" }));
    this.#board.arrows.set(ply ? trapArrows(verdict, ply - (line?.steps.length ?? 0)) : rings);
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    moves[ply - 1]?.setAttribute("aria-current", "true");
    reveal(this.#list, moves[ply - 1]);
  }
}

/**
 * @param {Step[]} steps
 * @param {TheoryLine[]} earlier
 */
function untilTransposed(steps, earlier) {
  const met = steps.findIndex(({ board }, ply) =>
    earlier.some((line) => line.steps[ply]?.board === board),
  );
  return met < 0 ? steps : steps.slice(0, met + 1);
}

/**
 * @param {Verdict | undefined} verdict
 * @param {number} plies Since the error.
 */
function trapArrows(verdict, plies) {
  const motif = verdict?.motif?.line === "punishment" ? verdict.motif : null;
  const threat = plies === 0 ? arrowOf(verdict?.punishment[0], "red") : [];
  return motif?.plies === plies ? [...threat, ...motif.arrows] : threat;
}
