// A game in play: its record, its clock, and the engine's turns.

import { Refusal, tell } from "./dom.js";
import { Lead } from "./lead.js";
import { Stopwatch } from "./parts/players.js";
import { JobSlot, Stopped, ask } from "./requests.js";
import { newGameId, today } from "./store/ids.js";
import { GAME } from "./store/kinds.js";
import { noteResult } from "./store/rating.js";
import { blankRecord, openRecord } from "./store/records.js";
import { bookmarks, setBookmark } from "./store/settings.js";

/** @typedef {import("./store/record.js").LiveRecord<PlayedGame, import("./store/kinds.js").GameChange>} GameRecord */

/** A reply that comes at once is hard to follow. No pause is on the engine's clock. */
const LEAST_REPLY_MILLISECONDS = 350;
const RETRY_MILLISECONDS = 3000;
/** A running clock is stored so often, in case the browser ends with no warning. */
const NOTE_MILLISECONDS = 3000;
/** The actions that leave the turn as it is. */
const NOTES = ["look", "takeHint"];

/** @param {{ san: string }[]} moves */
const movesOf = (moves) => moves.map(({ san }) => san).join();

/**
 * Differs between any two states of a game, but for the time on the clock.
 * @param {PlayedGame | null} game
 */
const turnOf = (game) => `${game && movesOf(game.tree.nodes)} ${game?.ending}`;

class Match {
  /** @type {PlayedGame | null} */
  game = null;
  /**
   * The side from which the game is first seen.
   * @type {Side | null}
   */
  viewpoint = null;
  /**
   * Set by the Play screen. `before` is the same game a moment ago.
   * @type {(before: PlayedGame | null) => void}
   */
  onChange = () => {};
  /** Told when the clock or the lead has changed hands, or the game has become a copy. */
  onStatus = () => {};
  /** @type {GameRecord | null} */
  #record = null;
  /** @type {Lead | null} */
  #lead = null;
  #watch = new Stopwatch();
  #engine = new JobSlot();
  /**
   * The turn for which the engine has been asked.
   * @type {object | null}
   */
  #thought = null;
  /** @type {(import("./lead.js").Reading & { at: number }) | null} */
  #heard = null;
  #isShown = false;
  #isOffline = false;
  #timer = 0;
  /** How often others have changed the record. */
  #foreignChanges = 0;
  /**
   * The moves after which Twofold has offered to resign.
   * @type {string | null}
   */
  #offered = null;

  constructor() {
    addEventListener("offline-change", (event) => {
      this.#isOffline = event instanceof CustomEvent && event.detail;
      this.#goOn();
    });
    const attend = () => this.#isShown && !document.hidden && this.#attend();
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, attend, true);
    addEventListener("focus", attend);
    document.addEventListener("visibilitychange", () => (attend(), this.#goOn()));
    addEventListener("pagehide", () => this.#noteTime());
  }

  get id() {
    return this.#record?.id ?? "";
  }

  get isDeleted() {
    return this.#record?.isDeleted ?? false;
  }

  get turn() {
    return this.game?.tree.nodes.at(-1)?.turn;
  }

  get isEnginesTurn() {
    return !this.game?.ending && this.game?.engineSide === this.turn;
  }

  get isResignationOffered() {
    return this.game?.ending === null && this.#offered === movesOf(this.game.tree.nodes);
  }

  /** Whether a move or the like has been made, and the handler has not answered yet. */
  get isWaiting() {
    return this.#record?.changes.some(({ action }) => !NOTES.includes(action.kind)) ?? false;
  }

  /** Whether the clock stands only because the person last acted in another tab. */
  get isClockHeld() {
    return this.#isTimed && this.#lead?.role !== "leader" && !this.#watch.isRunning;
  }

  /** The clock starts with the first move. */
  get #isTimed() {
    const { game } = this;
    return Boolean(game?.clocks && !game.ending && game.tree.nodes.length > 1 && !this.isDeleted);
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
    if (!document.hidden) this.#attend();
    this.#isShown = isShown;
    this.#goOn();
  }

  /** Brings back the game of the last visit, if it is still there. */
  async restore() {
    for (const { id, blank } of bookmarks("game")) {
      try {
        const record = await openRecord(id, GAME, blank);
        if (record) return this.take(record);
      } catch (error) {
        tell(`The last game cannot be continued. ${Object(error).message}`, "problem");
      }
    }
  }

  /**
   * @param {string} id
   * @param {string} pgn What the reader makes of its file, which may be in any encoding.
   */
  async resume(id, pgn) {
    const record = await openRecord(id, GAME).catch(() =>
      blankRecord(newGameId("copy"), GAME, pgn),
    );
    if (!record) throw new Refusal("It has been deleted in another tab.");
    this.take(record);
  }

  /**
   * Begins a game from the start of `pgn`. It is stored with its first move.
   * @param {string} pgn
   * @param {Terms} terms
   * @param {Odds} [odds]
   */
  async begin(pgn, { engineSide, level, clock }, odds) {
    const date = today(".");
    const { tree } = await ask("newGame", { pgn, engineSide, level, clock, odds, date });
    this.take(await blankRecord(newGameId(), GAME, tree.pgn));
  }

  /** From now on the game does not count for the rating. */
  async noteHint() {
    const elapsed = this.#watch.elapsed;
    if (this.game?.pool) await this.#record?.change({ action: { kind: "takeHint" }, elapsed });
  }

  /**
   * Acts on the game as it is shown now. While an action waits for the handler, no other counts.
   * @param {Action} action
   */
  async act(action, elapsed = this.isEnginesTurn ? 0 : this.#watch.elapsed) {
    if (!this.#record || this.isWaiting) return;
    const changed = this.#record.change({ action, elapsed });
    this.#goOn();
    await changed.finally(() => this.#goOn());
  }

  /** Gives the function that undoes it, which works until the game changes again. */
  async takeBack() {
    const [record, pgn] = [this.#record, this.#record?.view.tree.pgn];
    await this.act({ kind: "takeBack" });
    const turn = turnOf(this.game);
    return async () => {
      if (record !== this.#record || turn !== turnOf(this.game) || this.isWaiting) {
        throw new Refusal("The game has gone on since.");
      }
      await record?.change({ action: { kind: "look" }, pgn });
    };
  }

  /**
   * @param {GameRecord} record
   * @param {Side | null} viewpoint
   */
  take(record, viewpoint = record.view.ownSide) {
    const isTurned = viewpoint !== this.viewpoint;
    this.viewpoint = viewpoint;
    if (record === this.#record) {
      if (isTurned) this.onChange(null);
      return this.#attend();
    }
    this.#noteTime();
    if (this.#record) this.#record.onChange = null;
    this.#lead?.end();
    [this.#record, this.#lead] = [record, null];
    record.onChange = (own) => this.#follow(record, own !== undefined);
    this.#offered = null;
    this.#show(record.view, null);
    noteResult(record.id, record.view);
    this.#setLead(record.id);
    if (document.hidden) this.#bookmark(false);
    else this.#attend();
  }

  /** @param {string} id */
  #setLead(id) {
    this.#lead?.end();
    this.#heard = null;
    const onRole = () => {
      // The new leader may know only the time that was last stored.
      if (this.#lead?.role === "follower") this.#watch.run(false);
      this.#report();
      this.#goOn();
    };
    this.#lead = new Lead(id, onRole, (reading) => this.#hear(reading));
    this.#goOn();
  }

  /**
   * @param {GameRecord} record
   * @param {boolean} isOwn
   */
  #follow(record, isOwn) {
    if (record.id !== this.#lead?.id) {
      const wasLeader = this.#lead?.role === "leader";
      if (this.#lead && this.game?.rated && record.view.rated) noteResult(this.#lead.id, null);
      this.#setLead(record.id);
      if (wasLeader) this.#lead?.take();
    }
    noteResult(record.id, record.view);
    const isNewTurn = turnOf(record.view) !== turnOf(this.game);
    this.#bookmark(this.#lead?.role === "leader" && (isNewTurn || record.revision === null));
    if (!isOwn) this.#foreignChanges += 1;
    if (isNewTurn) return this.#show(record.view, this.game);
    this.game = record.view;
    this.#watch.advanceTo(record.view.elapsed);
    if (isOwn) this.onStatus();
    else this.#goOn();
  }

  /**
   * @param {PlayedGame} game
   * @param {PlayedGame | null} before
   */
  #show(game, before) {
    this.game = game;
    this.#watch.reset(game.elapsed);
    this.#stopEngine();
    this.#goOn();
    this.onChange(before);
  }

  /** @param {boolean} isLatest */
  #bookmark(isLatest) {
    const record = this.#record;
    if (!record || record.isDeleted) return;
    const blank = record.isBlank ? record.text : undefined;
    setBookmark("game", { id: record.id, blank }, isLatest);
  }

  /** The person has acted here. */
  #attend() {
    this.#bookmark(true);
    if (!this.#lead || this.#lead.role === "leader") return;
    this.#lead.take();
    this.#noteTime();
  }

  /** Each note changes the record, which is how a tab on another port learns to stand down. */
  #noteTime() {
    const record = this.#record;
    const isPersons = this.#isTimed && !this.isEnginesTurn && this.#lead?.role === "leader";
    if (!record || record.isBlank || !isPersons || this.isWaiting) return;
    const elapsed = Math.max(this.#watch.elapsed, record.view.elapsed + 1);
    record.change({ action: { kind: "look" }, elapsed });
  }

  /** @param {import("./lead.js").Reading | null} reading */
  #hear(reading) {
    this.#heard = reading && { ...reading, at: performance.now() };
    if (this.#lead?.role === "follower") return this.#goOn();
    if (reading?.turn === turnOf(this.game)) this.#watch.advanceTo(reading.elapsed);
    if (!reading?.isRunning) this.#report(!reading);
  }

  /** @param {boolean} isWanted */
  #report(isWanted = true) {
    const { elapsed, isRunning } = this.#watch;
    if (isWanted || isRunning) this.#lead?.report({ turn: turnOf(this.game), elapsed, isRunning });
  }

  /** Starts or stops the engine and the clock, as things stand now. */
  #goOn() {
    const role = this.#lead?.role ?? "follower";
    const isOn = this.#isShown && !this.#isOffline && !this.isWaiting && !this.isDeleted;
    clearTimeout(this.#timer);
    if (role === "follower" || !isOn) this.#stopEngine();
    if (role === "follower") {
      this.#mirror();
    } else if (this.isEnginesTurn) {
      if (isOn && !this.#thought && this.game) this.#letEngineMove(this.game);
      else if (!isOn && !this.isWaiting) this.#watch.reset();
    } else {
      this.#runClock(isOn && role === "leader" && this.#isTimed && !document.hidden);
    }
    if (role !== "follower") this.#report();
    this.onStatus();
  }

  #mirror() {
    const heard = this.#heard;
    if (heard?.turn !== turnOf(this.game)) return this.#watch.run(false);
    this.#watch.reset(heard.elapsed + (heard.isRunning ? performance.now() - heard.at : 0));
    this.#watch.run(heard.isRunning);
  }

  /** @param {boolean} isRunning */
  #runClock(isRunning) {
    const hasStopped = this.#watch.isRunning && !isRunning;
    this.#watch.run(isRunning);
    if (hasStopped) this.#noteTime();
    const left = this.turn && this.timeLeft(this.turn);
    if (!isRunning || left === undefined) return;
    // A timer may fire a moment early, so it waits a little more.
    this.#timer = setTimeout(
      () => this.#tick(),
      Math.min(NOTE_MILLISECONDS, Math.max(left, 0) + 20),
    );
  }

  /** Stores the time, and with that the handler judges the flag. */
  async #tick() {
    const [timer, foreignChanges] = [this.#timer, this.#foreignChanges];
    await this.#record?.refresh();
    if (foreignChanges !== this.#foreignChanges && this.#lead?.role === "leader") {
      return this.#lead.standDown();
    }
    if (timer !== this.#timer) return;
    this.#noteTime();
    this.#goOn();
  }

  #stopEngine() {
    this.#thought = null;
    this.#engine.stop();
  }

  /**
   * Each search has the turn's whole time, since a suspended server or a closed tab was not
   * thinking. For the same reason Twofold's flag never falls here.
   * @param {PlayedGame} game
   */
  async #letEngineMove({ tree, clocks, engineSide }) {
    const thought = (this.#thought = {});
    /** @param {number} milliseconds */
    const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
    const began = performance.now();
    this.#watch.reset();
    this.#watch.run(this.#isTimed);
    try {
      const reply = await this.#engine.run("reply", { pgn: tree.pgn, elapsed: 0 });
      this.#watch.run(false);
      const elapsed = Math.min(this.#watch.elapsed, (clocks?.[engineSide ?? "white"] ?? 1) - 1);
      await pause(began + Math.max(reply.pause, LEAST_REPLY_MILLISECONDS) - performance.now());
      if (thought !== this.#thought) return;
      this.#offered = reply.offersResignation ? movesOf([...tree.nodes, reply]) : null;
      await this.act({ kind: "move", text: reply.san }, Math.max(0, elapsed));
    } catch (error) {
      if (error instanceof Stopped) return;
      tell(`Twofold could not move, and will try again. ${Object(error).message}`, "problem");
      this.#watch.reset();
      await pause(RETRY_MILLISECONDS);
      if (thought !== this.#thought) return;
      this.#thought = null;
      this.#goOn();
    }
  }
}

export const match = new Match();
