// The Cheversi screen.

import { Board } from "../board/board.js";
import { sideOf } from "../board/piece-set.js";
import { EMPTY, heatMarks, isSpare, letterOn } from "../board/squares.js";
import { Tray } from "../board/tray.js";
import { announce, fill, h, styled, tell } from "../dom.js";
import { bestsList, noteBest } from "../parts/cheversi-bests.js";
import { openDealDialog, readDeal } from "../parts/cheversi-link.js";
import { CheversiOptions } from "../parts/cheversi-options.js";
import { button, fillButtons, moveEntry, once } from "../parts/controls.js";
import { JobSlot } from "../requests.js";
import { dayNumber, fixedId, today } from "../store/ids.js";
import { CHEVERSI, HIGHEST, wrap } from "../store/kinds.js";
import { openFixed } from "../store/records.js";

/**
 * Each version and count keeps its own game, so that looking at another loses nothing.
 * @param {{ version: string, count: string }} choice
 */
async function openRecords({ version, count }) {
  const [game, ladder, bests] = await Promise.all([
    openFixed(fixedId(`cheversi-${version}-${count}`), CHEVERSI),
    openFixed(fixedId(`ladder-${count}`), HIGHEST),
    openFixed(fixedId(`bests-${count}`), HIGHEST),
  ]);
  return { game, ladder, bests };
}

export const create = () => new CheversiScreen();

class CheversiScreen {
  #board = new Board("Cheversi board", ({ san }) => this.#act({ kind: "play", moves: [san] }));
  #tray = new Tray(this.#board);
  #options = new CheversiOptions({
    onGame: () => this.#open(),
    onDeal: (offset) => this.#deal(offset),
    onLooks: () => this.#draw(),
    onDaily: () => this.#dealDaily(),
    onShare: () => this.#share(),
  });
  #tally = h("div.tally");
  #status = h("p.status", { role: "status" });
  #offer = h("div.pair");
  #undo = button("Undo", () => this.#act({ kind: "undo" }), { icon: "undo", kind: "tool" });
  #restart = once(
    button("Restart", () => this.#replace({ kind: "restart" }), { icon: "again", kind: "tool" }),
  );
  #hint = button("Hint", () => this.#showHint(), { icon: "hint", kind: "tool" });
  #solve = button("Solution", () => this.#showSolution(), { icon: "lens", kind: "tool" });
  #job = new JobSlot();
  #dealer = new JobSlot();
  #entry = moveEntry(
    (text) => this.#act({ kind: "play", moves: [text] }),
    "Type a move, as in Qd4 or e4f4",
  );
  /** @type {Awaited<ReturnType<typeof openRecords>> | null} */
  #records = null;
  keys = {
    u: () => this.#undo.click(),
    Undo: () => this.#undo.click(),
    h: () => this.#hint.click(),
  };

  constructor() {
    this.#board.onIdlePress = (square) => {
      const letter = letterOn(this.#board.diagram.board, square);
      if (this.#game?.awaitsLift && letter !== EMPTY) this.#lift(sideOf(letter));
    };
    const actions = h("div.actions", this.#undo, this.#restart, this.#hint, this.#solve);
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
        this.#entry,
      ),
    );
  }

  get #game() {
    return this.#records?.game.view.game ?? null;
  }

  /** @param {string[]} details */
  async enter(details) {
    if (details.length) history.replaceState(null, "", "#cheversi");
    await this.#open();
    if (details.length) await this.#dealShared(readDeal(details));
  }

  leave() {
    this.#close();
  }

  #close() {
    this.#job.stop();
    this.#dealer.stop();
    this.#board.dismiss();
    for (const record of Object.values(this.#records ?? {})) record.onChange = null;
    this.#records = null;
  }

  /** @param {boolean} mayDeal Whether to deal if there is no game yet. */
  async #open(mayDeal = true) {
    this.#close();
    this.#draw();
    const { version, count } = this.#options.values;
    const records = await openRecords({ version, count });
    const { values } = this.#options;
    if (!this.element.isConnected || values.version !== version || values.count !== count) return;
    this.#records = records;
    for (const record of Object.values(records)) record.onChange = () => this.#update();
    if (this.#game || records.game.changes.length) this.#update();
    else if (mayDeal) this.#deal();
  }

  /** The game that was there can be brought back with Undo. */
  async #deal(offset = 0) {
    const { values, difficulty } = this.#options;
    const puzzle = /** @type {Puzzle} */ ({ kind: values.version, difficulty, offset });
    const { saved } = await this.#dealt(puzzle, values.count);
    await this.#replace({ kind: "replace", saved });
  }

  /**
   * @param {Puzzle} puzzle
   * @param {string} count
   */
  #dealt(puzzle, count) {
    const dealing = this.#dealer.run("deal", { puzzle, count });
    this.#job.stop();
    this.#draw();
    return dealing.finally(() => this.#draw());
  }

  async #dealDaily() {
    const [day, seed] = [today("-"), dayNumber()];
    const game = await this.#dealt({ kind: "doubling", difficulty: "medium", seed }, "attacks");
    this.#options.set({ daily: game.deal ?? "", day });
    await this.#turnTo(game);
  }

  /** @param {import("../parts/cheversi-link.js").SharedDeal} shared */
  async #dealShared({ count, deal }) {
    await this.#turnTo(await this.#dealt({ kind: "dealt", deal }, count));
  }

  /**
   * If that deal is on the board already, its moves stay.
   * @param {Solitaire} game
   */
  async #turnTo({ version, count, deal, saved }) {
    this.#options.choose({ version, count });
    await this.#open(false);
    if (this.#game?.deal !== deal) await this.#replace({ kind: "replace", saved });
    this.#board.element.scrollIntoView({ block: "nearest" });
  }

  #share() {
    const { count, deal } = this.#game ?? {};
    if (count && deal) openDealDialog({ count, deal }, (shared) => this.#dealShared(shared));
  }

  /** The date on which the deal on the board was the daily one, if it was. */
  get #day() {
    const { daily, day } = this.#options.values;
    return this.#game?.deal === daily && this.#game.count === "attacks" ? day : "";
  }

  /** @param {import("../store/kinds.js").SolitaireChange} change */
  async #replace(change) {
    const hasWork = this.#game?.moveCount && !this.#game.ending;
    await this.#act(change);
    if (hasWork) tell("Undo brings back the earlier board.");
  }

  /** @param {import("../store/kinds.js").SolitaireChange} change */
  async #act(change) {
    if (!this.#records || this.#dealer.isBusy) return;
    this.#job.stop();
    await this.#records.game.change(change).catch((error) => {
      this.#draw();
      throw error;
    });
    if (!this.#game || !this.#records) return;
    announce(`Count ${this.#game.score}, goal ${this.#game.goal}.`);
    const { bests, game } = this.#records;
    if (change.kind !== "play" || game.view.isHelped) return;
    if (noteBest(bests, this.#game, this.#day)) tell("That is a new personal best!");
  }

  /** @param {Side} side */
  #lift(side) {
    return this.#act({ kind: "play", moves: [side] });
  }

  #update() {
    const [game, ladder] = [this.#game, this.#records?.ladder];
    const top = game?.version === "ladder" ? game.offset + Number(game.isWon) : 0;
    if (ladder && top > (ladder.view.top ?? 0)) return ladder.put(wrap({ top }), { top });
    this.#job.stop();
    this.#entry.forget();
    this.#draw();
  }

  #draw() {
    const game = this.#dealer.isBusy ? null : this.#game;
    const tools = [this.#undo, this.#restart, this.#hint, this.#solve];
    const focused = tools.find((tool) => tool === document.activeElement);
    this.#undo.disabled = !game || !(game.moveCount || this.#records?.game.view.hasEarlier);
    this.#restart.disabled = !game?.moveCount;
    this.#hint.disabled = this.#solve.disabled = !game || game.ending !== null;
    this.#status.classList.toggle("ending", Boolean(game?.ending));
    if (game) this.#showGame(game);
    else this.#showNoGame();
    if (focused?.disabled) this.#board.tabStop?.focus({ preventScroll: true });
  }

  #showNoGame() {
    this.#status.textContent = this.#dealer.isBusy ? "Dealing…" : "";
    this.#board.show({ board: EMPTY.repeat(64) });
    this.#board.arrows.set([]);
    this.#tray.show("");
    fill(this.#tally);
    fill(this.#offer);
  }

  /** @param {Solitaire} game */
  #showGame(game) {
    this.#showBoard(game, game.legal, game.moved);
    this.#tray.show(game.hand);
    const warning = game.trapped && h("span.mistake", ` Warning: ${game.trapped}.`);
    const daily = this.#day && `The deal of ${this.#day}. `;
    fill(this.#status, daily, game.ending ?? [taskOf(game), warning]);
    const top = this.#records?.ladder.view.top ?? 0;
    this.#options.showRungs(game.offset, top);
    fill(this.#options.bests, bestsList(this.#records?.bests.view ?? {}, game, top));
    const lifts = [
      button("Lift White", () => this.#lift("white")),
      button("Lift Black", () => this.#lift("black")),
    ];
    const climb = button("Next rung", () => this.#deal(game.offset + 1), { kind: "main" });
    const offers = game.awaitsLift ? lifts : [game.version === "ladder" && game.isWon && climb];
    fillButtons(this.#offer, offers, this.#board.tabStop);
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
    const advising = this.#job.run("advise", { saved: this.#game?.saved ?? "" });
    const advice = await advising.catch((error) => {
      if (!this.#job.isBusy) this.#draw();
      throw error;
    });
    await this.#records?.game.change({ kind: "help" });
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
    this.#board.element.scrollIntoView({ block: "nearest" });
    this.#status.textContent = `Solution: ${moves.join(" ")}. ${words}`;
    const play = button("Play it", () => this.#act({ kind: "play", moves }));
    const back = button("Back to my board", () => this.#draw(), { kind: "main" });
    fillButtons(this.#offer, [back, play]);
  }
}

/** @param {Solitaire} game */
function taskOf({ version, awaitsLift, hand, moved, offset, legal }) {
  if (awaitsLift) return "Choose the colour to lift.";
  if (!legal.length) return "No piece can move any more. Undo, or restart.";
  if (version !== "ladder") return `Drag pieces in: ${hand.length} to place.`;
  return `Rung ${offset < 0 ? "" : "+"}${offset}. Move each piece once: ${16 - moved.length} to go.`;
}
