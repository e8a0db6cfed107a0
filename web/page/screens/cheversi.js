// The Cheversi screen.

import { Board } from "../board/board.js";
import { EMPTY, heatMarks, isSpare, letterOn } from "../board/squares.js";
import { Tray } from "../board/tray.js";
import { announce, fill, h, styled, tell } from "../dom.js";
import { recall, remember } from "../memory.js";
import { sideOf } from "../names.js";
import { CheversiOptions } from "../parts/cheversi-options.js";
import { button, moveEntry } from "../parts/controls.js";
import { JobSlot, Queue, ask } from "../requests.js";

export const create = () => new CheversiScreen();

class CheversiScreen {
  #board = new Board("Cheversi board", ({ san }) => this.#act({ kind: "play", moves: [san] }));
  #tray = new Tray(this.#board);
  #options = new CheversiOptions(
    (isFresh) => this.#begin(isFresh),
    () => this.#draw(),
  );
  #tally = h("div.tally");
  #status = h("p.status", { role: "status" });
  #offer = h("div.pair");
  #undo = button("Undo", () => this.#act({ kind: "undo" }), { icon: "undo", kind: "tool" });
  #restart = button("Restart", () => this.#act({ kind: "restart" }), {
    icon: "again",
    kind: "tool",
  });
  #hint = button("Hint", () => this.#showHint(), { icon: "hint", kind: "tool" });
  #solve = button("Solution", () => this.#showSolution(), { icon: "lens", kind: "tool" });
  #job = new JobSlot();
  #actions = new Queue();
  /** @type {Solitaire | null} */
  #game = null;
  keys = { u: () => this.#undo.click(), h: () => this.#hint.click() };

  constructor() {
    this.#board.onIdlePress = (square) => {
      const letter = letterOn(this.#board.diagram.board, square);
      if (this.#game?.awaitsLift && letter !== EMPTY) this.#lift(sideOf(letter));
    };
    const actions = h("div.actions", this.#undo, this.#restart, this.#hint, this.#solve);
    const entry = moveEntry(
      (text) => this.#act({ kind: "play", moves: [text] }),
      "Type a move, as in Qd4 or e4f4",
    );
    this.element = h(
      "div.stage.cheversi",
      h("aside", this.#options.element),
      h("div.centre", this.#board.element),
      h(
        "section.panel.padded",
        this.#tray.element,
        this.#tally,
        this.#status,
        this.#offer,
        actions,
        entry,
      ),
    );
  }

  async enter() {
    await this.#begin(false);
  }

  leave() {
    this.#job.stop();
    this.#draw();
  }

  /**
   * Each version keeps its own game, so that looking at another loses nothing.
   * @param {boolean} isFresh
   */
  async #begin(isFresh, offset = this.#game?.offset ?? 0) {
    const { version, count, difficulty } = this.#options.values;
    const { saved } = recall(`cheversi-${version}-${count}`, { saved: "" });
    this.#job.stop();
    if (saved && !isFresh) {
      const kept = await ask("solitaire", { saved, action: { kind: "look" } }).catch((error) =>
        tell(error.message, "problem"),
      );
      if (kept) return this.#take(kept);
    }
    this.#status.textContent = "Dealing…";
    const puzzle = /** @type {Puzzle} */ ({
      kind: version,
      difficulty,
      offset: isFresh ? offset : 0,
    });
    try {
      this.#take(await this.#job.run("deal", { puzzle, count }));
    } finally {
      this.#draw();
    }
  }

  /** @param {SolitaireAction} action */
  #act(action) {
    return this.#actions.add(async () => {
      if (!this.#game) return;
      this.#job.stop();
      const game = await ask("solitaire", { saved: this.#game.saved, action });
      this.#take(game);
      announce(`Count ${game.score}, goal ${game.goal}.`);
    });
  }

  /** @param {Side} side */
  #lift(side) {
    return this.#act({ kind: "play", moves: [side] });
  }

  /** @param {Solitaire} game */
  #take(game) {
    this.#game = game;
    remember(`cheversi-${game.version}-${game.count}`, { saved: game.saved });
    this.#draw();
  }

  #draw() {
    const game = this.#game;
    if (!game) return;
    this.#showBoard(game, game.legal, game.moved);
    this.#tray.show(game.hand);
    this.#status.textContent = game.ending ?? taskOf(game);
    this.#status.classList.toggle("ending", game.ending !== null);
    this.#undo.disabled = this.#restart.disabled = game.moveCount === 0;
    this.#hint.disabled = this.#solve.disabled = game.ending !== null;
    const lifts = [
      button("Lift White", () => this.#lift("white")),
      button("Lift Black", () => this.#lift("black")),
    ];
    const climb = button("Next rung", () => this.#begin(true, game.offset + 1), { kind: "main" });
    fill(this.#offer, game.awaitsLift && lifts, game.version === "ladder" && game.isWon && climb);
  }

  /**
   * @param {SolitaireBoard} shown
   * @param {LegalMove[]} legal
   * @param {string[]} moved
   */
  #showBoard(shown, legal, moved) {
    const marks = heatMarks(this.#options.values.hasHeat ? shown.heat : []);
    for (const square of moved)
      marks.set(square, { ...marks.get(square), sign: "✓", kind: "moved" });
    this.#board.show(shown, { legal, marks });
    this.#board.arrows.set([]);
    const goal = this.#game?.goal ?? 0;
    const meter = styled(h("div.meter"), {
      share: `${Math.min(100, (100 * shown.score) / goal)}%`,
    });
    fill(
      this.#tally,
      h("p", h("strong.count", shown.score), "Count"),
      h("p", h("strong.goal", goal), "Goal"),
      meter,
    );
  }

  async #advice() {
    this.#draw();
    this.#status.textContent = "Searching…";
    const advice = await this.#job.run("advise", { saved: this.#game?.saved ?? "" });
    this.#status.textContent = advice.words;
    return advice;
  }

  async #showHint() {
    const { first, moves, words } = await this.#advice();
    if (moves.length)
      this.#status.textContent = `Hint: ${first ? moves[0] : `lift ${moves[0]}`}. ${words}`;
    if (!first) return;
    const { from, to } = first;
    this.#board.select(from);
    this.#board.arrows.set([{ from: isSpare(from) ? to : from, to, color: "green" }]);
  }

  async #showSolution() {
    const { finish, moves, words } = await this.#advice();
    if (!finish) return;
    this.#showBoard(finish, [], []);
    this.#status.textContent = `Solution: ${moves.join(" ")}. ${words}`;
    const play = button("Play it", () => this.#act({ kind: "play", moves }));
    fill(
      this.#offer,
      button("Back to my board", () => this.#draw(), { kind: "main" }),
      play,
    );
  }
}

/** @param {Solitaire} game */
function taskOf({ version, awaitsLift, hand, moved, offset, legal }) {
  if (awaitsLift) return "Choose the colour to lift.";
  if (!legal.length) return "No piece can move any more. Undo, or restart.";
  if (version !== "ladder") return `Drag pieces in: ${hand.length} to place.`;
  return `Rung ${offset < 0 ? "" : "+"}${offset}. Move each piece once: ${16 - moved.length} to go.`;
}
