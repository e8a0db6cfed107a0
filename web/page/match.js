// A game in play: its state, its clock, its file, and the engine's turns.

import { Refusal, tell } from "./dom.js";
import { GameFile, readStored } from "./files.js";
import { recall, remember } from "./memory.js";
import { catalogue } from "./names.js";
import { Stopwatch } from "./parts/players.js";
import { JobSlot, Queue, ask } from "./requests.js";

/** A reply that comes at once is hard to follow. The wait is not on the engine's clock. */
const LEAST_REPLY_MILLISECONDS = 350;

class Match {
  /** @type {PlayedGame | null} */
  game = null;
  /**
   * Set by the Play screen.
   * @type {(before: PlayedGame | null) => void}
   */
  onChange = () => {};
  #file = new GameFile();
  #watch = new Stopwatch();
  #engine = new JobSlot();
  #actions = new Queue();
  #isShown = false;
  #isOffline = false;
  #timer = 0;

  constructor() {
    addEventListener("offline-change", (event) => {
      this.#isOffline = event instanceof CustomEvent && event.detail;
      this.#runClock();
    });
    addEventListener("pagehide", () => this.game && this.#remember(this.game, this.#file));
  }

  get turn() {
    return this.game?.tree.nodes.at(-1)?.turn;
  }

  get isEnginesTurn() {
    return !this.game?.ending && this.game?.engineSide === this.turn;
  }

  /** @param {Side} side */
  timeLeft(side) {
    const standing = this.game?.clocks?.[side];
    return standing && standing - (side === this.turn ? this.#watch.elapsed : 0);
  }

  /**
   * The clock and the engine wait while another screen is shown.
   * @param {boolean} isShown
   */
  setShown(isShown) {
    this.#isShown = isShown;
    this.#goOn();
  }

  /** Brings back the game of the last visit, if there was one. */
  async restore() {
    const { name, pgn, elapsed } = recall("playing", { name: "", pgn: "", elapsed: 0 });
    try {
      if (name) await this.resume(name, elapsed);
      else if (pgn) this.#take(await look(pgn), new GameFile(), elapsed);
    } catch (error) {
      tell(`The last game cannot be continued. ${Object(error).message}`, "problem");
    }
  }

  /** @param {string} name */
  async resume(name, elapsed = 0) {
    const { stored, found } = await readStored(name);
    const [first = { error: "Its file is empty." }] = found;
    if ("error" in first) throw new Refusal(first.error);
    const game = await look(first.game.pgn);
    // If saving would drop something of the file, such as comments, play goes on in a new one.
    const isWhole = game.tree.pgn === first.game.pgn;
    this.#take(game, new GameFile(isWhole ? stored : null), elapsed);
  }

  /**
   * Begins a game from the start of `pgn`.
   * @param {string} pgn
   * @param {Terms} terms
   */
  begin(pgn, { engineSide, level, clock }) {
    const now = new Date();
    const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
    const date = parts.map((part) => String(part).padStart(2, "0")).join(".");
    return this.#actions.add(async () => {
      this.#take(await ask("newGame", { pgn, engineSide, level, clock, date }), new GameFile(), 0);
    });
  }

  /**
   * Lets go of a game whose file has been deleted.
   * @param {string} name
   */
  forget(name) {
    if (recall("playing", { name: "" }).name === name) remember("playing", {});
    if (this.#file.stored?.name === name) this.game = null;
  }

  /**
   * Acts on the game as it is shown now. If that has changed meanwhile, nothing happens.
   * @param {Action} action
   */
  act(action, elapsed = this.#watch.elapsed) {
    const before = this.game;
    return this.#actions.add(async () => {
      if (!before || before !== this.game) return;
      const game = await ask("play", { pgn: before.tree.pgn, elapsed, action });
      if (game.tree.pgn === before.tree.pgn) return;
      const file = this.#file;
      this.#take(game, file, 0);
      file
        .save(game.tree.pgn)
        .then(() => file === this.#file && this.game && this.#remember(this.game, file));
    });
  }

  /**
   * @param {PlayedGame} game
   * @param {GameFile} file
   * @param {number} elapsed
   */
  #take(game, file, elapsed) {
    const before = file === this.#file ? this.game : null;
    [this.game, this.#file] = [game, file];
    this.#watch.reset(elapsed);
    this.#remember(game, file);
    this.#goOn();
    this.onChange(before);
  }

  /**
   * @param {PlayedGame} game
   * @param {GameFile} file
   */
  #remember({ tree, clocks }, { stored }) {
    const elapsed = clocks ? this.#watch.elapsed : 0;
    remember("playing", stored ? { name: stored.name, elapsed } : { pgn: tree.pgn, elapsed });
  }

  #goOn() {
    this.#engine.stop();
    this.#runClock();
    if (this.#isShown && this.game && this.isEnginesTurn) this.#letEngineMove(this.game);
  }

  /** @param {PlayedGame} game */
  async #letEngineMove(game) {
    const pause = new Promise((resolve) => setTimeout(resolve, LEAST_REPLY_MILLISECONDS));
    const pgn = game.tree.pgn;
    const { san } = await this.#engine.run("reply", { pgn, elapsed: this.#watch.elapsed });
    const { elapsed } = this.#watch;
    this.#watch.run(false);
    clearTimeout(this.#timer);
    await pause;
    if (game === this.game) await this.act({ kind: "move", text: san }, elapsed);
  }

  /** The clock starts with the first move. */
  #runClock() {
    const { game, turn } = this;
    const isUnderWay = game !== null && !game.ending && game.tree.nodes.length > 1;
    const isRunning = isUnderWay && this.#isShown && !this.#isOffline;
    this.#watch.run(isRunning);
    clearTimeout(this.#timer);
    const left = turn && this.timeLeft(turn);
    // The handler judges the flag; a timer may fire a moment early, so it waits a little more.
    if (isRunning && left !== undefined)
      this.#timer = setTimeout(() => this.act({ kind: "look" }), left + 20);
  }
}

/** @param {string} pgn */
const look = (pgn) => ask("play", { pgn, elapsed: 0, action: { kind: "look" } });

export function usualTerms() {
  return recall("terms", { side: "white", level: catalogue.usualLevel, clock: "" });
}

/**
 * @param {ReturnType<typeof usualTerms>} chosen
 * @returns {Terms}
 */
export function settle({ side, level, clock }) {
  const isWhite = side === "white" || (side === "random" && Math.random() < 0.5);
  const engineSide = side === "both" ? null : isWhite ? "black" : "white";
  return { engineSide, level, clock: clock || null };
}

export const match = new Match();
