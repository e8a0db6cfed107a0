// The Play screen.

import { arrowOf } from "../board/arrows.js";
import { Board } from "../board/board.js";
import { announce, fill, h, loaded, tell, withdrawToasts } from "../dom.js";
import { readStored } from "../files.js";
import { match } from "../match.js";
import { USUAL_UNICORN, capital, otherSide, playerName, variantTitle } from "../names.js";
import { legend } from "../parts/about.js";
import { button, confirm, fillButtons, moveEntry, once, stepper } from "../parts/controls.js";
import { isByLink, statusOf, termsOf } from "../parts/game-words.js";
import { MoveList } from "../parts/moves.js";
import { PlayerBar } from "../parts/players.js";
import { soundMove } from "../parts/sound.js";
import { JobSlot, Stopped, ask } from "../requests.js";
import { isCopy } from "../store/ids.js";
import { usualTerms } from "../terms.js";
import { recall } from "../store/settings.js";

const CLOCK_TICK_MILLISECONDS = 100;

/** @type {Record<string, string>} */
const HEADLINES = { "1-0": "White wins", "0-1": "Black wins", "1/2-1/2": "Draw" };

export const create = () => new PlayScreen();

/**
 * Asks for the terms of a game, and then goes to this screen.
 * @param {Parameters<typeof import("../parts/new-game.js").openNewGame>[1]} [given]
 */
export async function proposeGame(given) {
  const { openNewGame } = await loaded(import("../parts/new-game.js"));
  openNewGame(async (pgn, terms, odds) => {
    await match.begin(pgn, terms, odds);
    withdrawToasts();
    location.hash = "play";
  }, given);
}

/**
 * Proposes a game from a position of another.
 * @param {Tree} tree
 * @param {Place} place
 */
export async function playOn({ variant, unicorn }, place) {
  await proposeGame({ variant, unicorn, kind: "fen", fen: (await ask("facts", place)).fen });
}

class PlayScreen {
  #board = new Board("Board", ({ san }) => this.#drop(san));
  #entry = moveEntry((text) => this.#type(text));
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
  /**
   * The board with a move that waits for the handler.
   * @type {Board["diagram"] | null}
   */
  #dropped = null;
  /**
   * A move that was typed ahead of its turn, with the function that plays or withdraws it.
   * @type {{ text: string, settle: (isDue: boolean) => void } | null}
   */
  #typed = null;
  /** A hint, or the search for one, which the status shows until the game changes. */
  #advice = "";
  /**
   * The move behind the idea that a hint has named.
   * @type {Step | null}
   */
  #hinted = null;
  /** The game and the terms that the card beside the board is about. */
  #described = "";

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
    const newGame = button("New game", () => proposeGame(), { kind: "main", icon: "plus" });
    this.element = h(
      "div.stage.play",
      h("aside", newGame, this.#about),
      this.#upper.element,
      h("div.centre", this.#board.element),
      this.#lower.element,
      h(
        "section.panel",
        this.#moves.element,
        steps.element,
        this.#status,
        this.#actions,
        this.#entry,
      ),
    );
    // A press on an old position would otherwise seem to be ignored.
    this.#board.onIdlePress = () => this.#look(Infinity);
    match.onChange = (before) => this.#update(before);
    match.onStatus = () => this.#showStatus();
    if (match.game) this.#update(null);
  }

  async enter() {
    this.#ticker = setInterval(() => this.#drawClocks(), CLOCK_TICK_MILLISECONDS);
    match.setShown(true);
    if (match.game && !match.isDeleted) return;
    await match.restore();
    if (!match.game || match.isDeleted) await offerBoard(match.game);
  }

  leave() {
    clearInterval(this.#ticker);
    this.#withdraw();
    this.#entry.forget();
    this.#board.dismiss();
    match.setShown(false);
  }

  /** Ends what was asked for in one turn. */
  #withdraw() {
    this.#adviser.stop();
    [this.#advice, this.#hinted] = ["", null];
    this.#typed?.settle(false);
  }

  /** @param {string} text */
  async #drop(text) {
    this.#dropped = this.#board.diagram;
    await this.#move(text);
  }

  /** @param {string} text */
  async #move(text) {
    const moved = match.act({ kind: "move", text });
    this.#draw();
    await moved.catch((error) => {
      this.#dropped = null;
      this.#typed?.settle(false);
      this.#draw();
      throw error;
    });
  }

  /** @param {string} text */
  async #type(text) {
    this.#typed?.settle(false);
    if (match.isEnginesTurn || match.isWaiting) {
      this.#board.dismiss();
      const isDue = await new Promise((resolve) => {
        const settle = (/** @type {boolean} */ isDue) => {
          this.#typed = null;
          resolve(isDue);
        };
        this.#typed = { text, settle };
        this.#showStatus();
      });
      if (!isDue) return;
    }
    await this.#move(text);
  }

  /** @param {PlayedGame | null} before */
  #update(before) {
    const { game } = match;
    if (!game) return;
    const { nodes } = game.tree;
    const isReply = before !== null && nodes.length === before.tree.nodes.length + 1;
    [this.#dropped, this.#advice, this.#hinted] = [null, "", null];
    this.#adviser.stop();
    this.#entry.forget();
    if (!isReply || game.ending) {
      this.#withdraw();
      this.#board.dismiss();
    }
    if (!before) this.#isFlipped = match.viewpoint === "black";
    else if (nodes.length > before.tree.nodes.length) {
      soundMove(nodes[nodes.length - 2], nodes[nodes.length - 1]);
    }
    if (game.ending) announce(game.ending);
    const premove = this.#board.takePremove();
    this.#showStatus();
    this.#showActions(game);
    this.#look(Infinity);
    const move = game.legal.find(
      ({ from, to, promotion }) =>
        from === premove?.from &&
        to === premove.to &&
        (promotion?.toUpperCase() ?? null) === premove.promotion,
    );
    if (game.legal.length) this.#typed?.settle(!move);
    if (move) this.#board.commit(move);
  }

  #showStatus() {
    const { game } = match;
    if (!game) return;
    /** @type {import("../board/elements.js").Child[]} */
    const words = game.ending
      ? [h("strong", HEADLINES[game.tree.result]), game.ending]
      : [this.#advice || statusOf(game), this.#typed && ` Then ${this.#typed.text} is played.`];
    words.push(this.#advice ? null : offerOf(game));
    // A screen reader would say it again.
    if (h("p", words).textContent !== this.#status.textContent) fill(this.#status, words);
    this.#status.classList.toggle("ending", game.ending !== null);
    this.#showAbout(game);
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
    const legal = isLatest && !match.isWaiting ? game.legal : [];
    const { promotions } = game;
    this.#board.show((isLatest && this.#dropped) || shown, {
      legal,
      isFlipped,
      waiting,
      promotions,
    });
    this.#moves.show(game.tree, this.#ply);
    for (const [bar, side] of this.#seats()) {
      const human = game.ownSide ? (side === game.ownSide ? "You" : "Your friend") : capital(side);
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
  #showAbout(game) {
    const { tree } = game;
    const terms = termsOf(game);
    if (this.#described === `${match.id} ${terms}`) return;
    this.#described = `${match.id} ${terms}`;
    fill(
      this.#about,
      h("h2", variantTitle(tree.variant)),
      isCopy(match.id) && h("p", "This is a copy. The other version is under Games."),
      h("p.note", terms),
      legend(tree),
      h("a", { href: "#learn" }, "Learn the rules and pieces"),
    );
  }

  /** @param {PlayedGame} game */
  #showActions(game) {
    const kind = "tool";
    const takeBack = button("Take back", takeMoveBack, { icon: "undo", kind });
    takeBack.disabled = !game.canTakeBack;
    const hint = button("Hint", () => this.#hint(game), { icon: "hint", kind });
    const draw = button("Offer draw", () => this.#offerDraw(game), { icon: "equal", kind });
    hint.disabled = draw.disabled = match.isEnginesTurn;
    // Whoever gave odds gives them again.
    const engineSide = game.odds ? game.engineSide : game.engineSide && otherSide(game.engineSide);
    const rematch = () => match.begin(game.tree.pgn, { ...game, engineSide }).then(withdrawToasts);
    const during = [
      hint,
      takeBack,
      draw,
      button("Resign", () => resign(game), { icon: "flag", kind }),
      button("Share", () => share(this.#ply), { icon: "link", kind }),
    ];
    const after = [
      button("Review", () => this.#study(game, "review"), { icon: "graph", kind }),
      button("Analyse", () => this.#study(game, "analyse"), { icon: "lens", kind }),
      once(button("Rematch", rematch, { icon: "again", kind })),
      button("New", () => proposeGame(), { icon: "plus", kind }),
      takeBack,
    ];
    fillButtons(this.#actions, game.ending ? after : during, this.#board.tabStop);
  }

  /**
   * Names the idea, and when asked again the move.
   * @param {PlayedGame} game
   */
  async #hint(game) {
    this.#look(Infinity);
    if (this.#hinted) {
      this.#board.arrows.set(arrowOf(this.#hinted, "green"));
      this.#advice = `Hint: ${this.#hinted.san}`;
      return this.#showStatus();
    }
    this.#advice = "Looking for a good move…";
    this.#showStatus();
    try {
      const { idea, step } = await this.#adviser.run("hint", { pgn: game.tree.pgn });
      [this.#advice, this.#hinted] = [`${idea} Press Hint again for the move.`, step];
      await match.noteHint();
    } catch (error) {
      if (!(error instanceof Stopped) || !this.#adviser.isBusy) this.#advice = "";
      throw error;
    } finally {
      this.#showStatus();
    }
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
    const { study } = await loaded(import("../study.js"));
    const { found, source } = await readStored(match.id).catch(() => ({ found: [], source: null }));
    const isSame = found.some((entry) => "game" in entry && entry.game.pgn === tree.pgn);
    await study.open(tree.pgn, {
      node: this.#ply,
      isFlipped: this.#isFlipped,
      source: isSame ? source : null,
    });
    location.hash = screen;
  }
}

/**
 * A board on which nothing is stored and no clock runs until the person moves.
 * @param {PlayedGame | null} deleted The last game, whose start and terms it then has.
 */
async function offerBoard(deleted) {
  const start = /** @type {const} */ ({ kind: "usual" });
  const usual = { variant: "symchess", unicorn: USUAL_UNICORN };
  const { pgn, turn } = deleted
    ? { pgn: deleted.tree.pgn, turn: deleted.tree.nodes[0].turn }
    : await ask("start", { ...recall("setup", usual), start }).catch(() =>
        ask("start", { ...usual, start }),
      );
  const { side, level, clock } = usualTerms();
  const hasEngine = deleted ? deleted.engineSide !== null : side !== "both";
  const terms = { engineSide: hasEngine ? otherSide(turn) : null, level: deleted?.level ?? level };
  const timed = { ...terms, clock: deleted ? deleted.clock : clock || null };
  await match.begin(pgn, timed).catch(() => match.begin(pgn, { ...terms, clock: null }));
}

async function takeMoveBack() {
  if (match.isWaiting) return;
  tell("Taken back.", "news", { label: "Undo", act: await match.takeBack() });
}

/** @param {number} node */
async function share(node) {
  const { openShare } = await loaded(import("../parts/share.js"));
  const { id, game } = match;
  if (!game) return;
  await openShare(
    game.tree,
    { pgn: game.tree.pgn, node },
    game.engineSide ? undefined : { id, game },
  );
}

/**
 * The button for what the status speaks of.
 * @param {PlayedGame} game
 */
function offerOf(game) {
  if (match.isResignationOffered) {
    return button("Accept", () => match.act({ kind: "acceptResignation" }));
  }
  const isToSend = isByLink(game) && (game.ending || game.ownSide !== match.turn);
  return isToSend && button("Send the link", () => share(game.tree.nodes.length - 1));
}

/** @param {PlayedGame} game */
async function resign({ ownSide }) {
  const winner = otherSide(ownSide ?? match.turn ?? "white");
  const name = winner === match.game?.engineSide ? "Twofold" : capital(winner);
  if (await confirm("Resign?", `${name} will win this game.`, "Resign")) {
    await match.act({ kind: "resign" });
  }
}
