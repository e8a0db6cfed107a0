// The Play screen.

import { arrowOf } from "../board/arrows.js";
import { Board } from "../board/board.js";
import { Refusal, announce, fill, h, tell } from "../dom.js";
import { match, settle, usualTerms } from "../match.js";
import { USUAL_UNICORN, capital, otherSide, playerName, variantTitle } from "../names.js";
import { legend } from "../parts/about.js";
import { button, confirm, moveEntry, stepper } from "../parts/controls.js";
import { MoveList } from "../parts/moves.js";
import { PlayerBar } from "../parts/players.js";
import { soundMove } from "../parts/sound.js";
import { JobSlot, ask } from "../requests.js";

const CLOCK_TICK_MILLISECONDS = 100;

/** @type {Record<string, string>} */
const HEADLINES = { "1-0": "White wins", "0-1": "Black wins", "1/2-1/2": "Draw" };

export const create = () => new PlayScreen();

/**
 * Asks for the terms of a game, and then goes to this screen.
 * @param {Parameters<typeof import("../parts/new-game.js").openNewGame>[1]} [given]
 */
export async function proposeGame(given) {
  const { openNewGame } = await import("../parts/new-game.js");
  openNewGame(async (pgn, terms) => {
    await match.begin(pgn, terms);
    location.hash = "play";
  }, given);
}

class PlayScreen {
  #board = new Board("Board", ({ san }) => this.#move(san).catch((error) => this.#refuse(error)));
  #moves = new MoveList((ply) => this.#look(ply));
  #upper = new PlayerBar("upper");
  #lower = new PlayerBar("lower");
  #status = h("p.status", { role: "status" });
  #actions = h("div.actions");
  #about = h("div.card");
  #adviser = new JobSlot();
  /** The half-move that is shown. */
  #ply = 0;
  #isFlipped = false;
  #ticker = 0;

  constructor() {
    const steps = stepper({
      first: () => this.#look(0),
      back: () => this.#look(this.#ply - 1),
      forward: () => this.#look(this.#ply + 1),
      last: () => this.#look(Infinity),
      flip: () => {
        this.#isFlipped = !this.#isFlipped;
        this.#draw();
      },
    });
    this.keys = steps.keys;
    const entry = moveEntry((text) => this.#move(text));
    const newGame = button("New game", () => proposeGame(), { kind: "main", icon: "plus" });
    this.element = h(
      "div.stage.play",
      h("aside", newGame, this.#about),
      this.#upper.element,
      h("div.centre", this.#board.element),
      this.#lower.element,
      h("section.panel", this.#moves.element, steps.element, this.#status, this.#actions, entry),
    );
    // A press on an old position would otherwise seem to be ignored.
    this.#board.onIdlePress = () => this.#look(Infinity);
    match.onChange = (before) => this.#update(before);
    if (match.game) this.#update(null);
  }

  async enter() {
    this.#ticker = setInterval(() => this.#drawClocks(), CLOCK_TICK_MILLISECONDS);
    match.setShown(true);
    if (!match.game) await match.restore();
    if (match.game) return;
    const start = /** @type {const} */ ({ kind: "usual" });
    const { pgn } = await ask("start", { variant: "symchess", unicorn: USUAL_UNICORN, start });
    await match.begin(pgn, settle(usualTerms()));
  }

  leave() {
    clearInterval(this.#ticker);
    this.#adviser.stop();
    match.setShown(false);
  }

  /** @param {string} text */
  async #move(text) {
    if (match.isEnginesTurn) throw new Refusal("It is Twofold's move.");
    await match.act({ kind: "move", text });
  }

  /** @param {Error} error */
  #refuse(error) {
    this.#draw();
    throw error;
  }

  /** @param {PlayedGame | null} before */
  #update(before) {
    const { game } = match;
    if (!game) return;
    const { nodes } = game.tree;
    this.#adviser.stop();
    if (!before) {
      this.#isFlipped = game.engineSide === "white";
      this.#showAbout(game);
    } else if (nodes.length > before.tree.nodes.length) {
      soundMove(nodes[nodes.length - 2], nodes[nodes.length - 1]);
    }
    if (game.ending) announce(game.ending);
    fill(
      this.#status,
      game.ending ? [h("strong", HEADLINES[game.tree.result]), game.ending] : statusOf(game),
    );
    this.#status.classList.toggle("ending", game.ending !== null);
    const premove = this.#board.takePremove();
    this.#showActions(game);
    this.#look(Infinity);
    const isReply = before !== null && nodes.length === before.tree.nodes.length + 1;
    const move = game.legal.find(({ from, to }) => from === premove?.from && to === premove.to);
    if (isReply && move) this.#board.commit(move);
  }

  /** @param {number} ply */
  #look(ply) {
    this.#ply = Math.max(0, Math.min(ply, (match.game?.tree.nodes.length ?? 1) - 1));
    this.#board.arrows.set([]);
    this.#draw();
  }

  #draw() {
    const { game } = match;
    if (!game) return;
    const { nodes, tags } = game.tree;
    const [shown, isFlipped] = [nodes[this.#ply], this.#isFlipped];
    const isLatest = this.#ply === nodes.length - 1;
    const waiting = isLatest && match.isEnginesTurn ? otherSide(shown.turn) : null;
    this.#board.show(shown, { legal: isLatest ? game.legal : [], isFlipped, waiting });
    this.#moves.show(game.tree, this.#ply);
    for (const [bar, side] of this.#seats()) {
      const human = game.engineSide ? "You" : capital(side);
      const name = side === game.engineSide ? playerName(tags, side) : human;
      bar.show(side, name, { board: shown.board, turn: game.ending ? undefined : match.turn });
    }
    this.#drawClocks();
  }

  /** @returns {[PlayerBar, Side][]} */
  #seats() {
    const lower = this.#isFlipped ? "black" : "white";
    return [
      [this.#lower, lower],
      [this.#upper, otherSide(lower)],
    ];
  }

  #drawClocks() {
    for (const [bar, side] of this.#seats()) bar.showClock(match.timeLeft(side));
  }

  /** @param {PlayedGame} game */
  #showAbout({ tree, clock, engineSide, level }) {
    const opponent = engineSide ? `Against Twofold, level ${level}` : "Two people";
    fill(
      this.#about,
      h("h2", variantTitle(tree.variant)),
      h("p.note", `${opponent} · ${clock ?? "no clock"}`),
      legend(tree),
      h("a", { href: "#learn" }, "Learn the rules and pieces"),
    );
  }

  /** @param {PlayedGame} game */
  #showActions(game) {
    const kind = "tool";
    const takeBack = button("Take back", () => match.act({ kind: "takeBack" }), {
      icon: "undo",
      kind,
    });
    takeBack.disabled = !game.canTakeBack;
    const hint = button("Hint", () => this.#hint(game), { icon: "hint", kind });
    const draw = button("Offer draw", () => this.#offerDraw(game), { icon: "equal", kind });
    hint.disabled = draw.disabled = match.isEnginesTurn;
    const engineSide = game.engineSide && otherSide(game.engineSide);
    const rematch = () => match.begin(game.tree.pgn, { ...game, engineSide });
    const during = [
      hint,
      takeBack,
      draw,
      button("Resign", () => resign(game), { icon: "flag", kind }),
    ];
    const after = [
      button("Review", () => this.#study(game, "review"), { icon: "graph", kind }),
      button("Analyse", () => this.#study(game, "analyse"), { icon: "lens", kind }),
      button("Rematch", rematch, { icon: "again", kind }),
      button("New", () => proposeGame(), { icon: "plus", kind }),
      takeBack,
    ];
    const focus = [...this.#actions.children].findIndex(
      (child) => child === document.activeElement,
    );
    const buttons = game.ending ? after : during;
    fill(this.#actions, buttons);
    buttons[focus]?.focus();
  }

  /** @param {PlayedGame} game */
  async #hint(game) {
    this.#status.textContent = "Looking for a good move…";
    const step = await this.#adviser.run("hint", { pgn: game.tree.pgn });
    this.#look(Infinity);
    this.#board.arrows.set(arrowOf(step, "green"));
    this.#status.textContent = `Hint: ${step.san}`;
  }

  /** @param {PlayedGame} game */
  async #offerDraw({ engineSide, tree }) {
    const mover = match.turn ?? "white";
    const question = `${capital(otherSide(mover))}, do you agree?`;
    const isAgreed = await (engineSide
      ? this.#adviser.run("offerDraw", { pgn: tree.pgn })
      : confirm(`${capital(mover)} offers a draw`, question, "Accept"));
    if (isAgreed) await match.act({ kind: "agreeDraw" });
    else if (engineSide) tell("Twofold declines the draw, and plays on.");
  }

  /**
   * @param {PlayedGame} game
   * @param {string} screen
   */
  async #study({ tree }, screen) {
    const { study } = await import("../study.js");
    await study.open(tree.pgn, { node: this.#ply, isFlipped: this.#isFlipped });
    location.hash = screen;
  }
}

/** @param {PlayedGame} game */
function statusOf({ engineSide, tree }) {
  const { turn, check } = tree.nodes[tree.nodes.length - 1];
  if (engineSide === turn) return "Twofold is thinking…";
  if (engineSide && tree.nodes.length < 3 && !check) {
    return `You have ${capital(turn)}. Drag a piece, or click it and then a square.`;
  }
  return `${check ? "Check! " : ""}${engineSide ? "Your move." : `${capital(turn)} to move.`}`;
}

/** @param {PlayedGame} game */
async function resign({ engineSide }) {
  const winner = engineSide ? "Twofold" : capital(otherSide(match.turn ?? "white"));
  if (await confirm("Resign?", `${winner} will win this game.`, "Resign")) {
    await match.act({ kind: "resign" });
  }
}
