// The position editor. Its position is a record, with the earlier ones for Undo.

import { EMPTY } from "../board/squares.js";
import { fill, h, tell } from "../dom.js";
import { variantNamed } from "../names.js";
import { button, once, problemLine } from "../parts/controls.js";
import { EditorFields } from "../parts/editor-fields.js";
import { PLACING_ADVICE, Placing } from "../parts/placing.js";
import { ask } from "../requests.js";
import { fixedId } from "../store/ids.js";
import { EDITOR, advanced, isSame, undone, wrap } from "../store/kinds.js";
import { openFixed } from "../store/records.js";
import { study } from "../study.js";
import { designFrom } from "./designer.js";
import { proposeGame } from "./play.js";

/** @typedef {import("../store/kinds.js").EditorPosition} EditorPosition */
/** @typedef {import("../store/kinds.js").History<EditorPosition> & { origin?: string }} EditorHistory */

export const create = () => new EditorScreen();

const openHistory = () => openFixed(fixedId("editor"), EDITOR);

/**
 * @param {Rules} rules
 * @param {Start} start
 * @returns {EditorPosition}
 */
function positionOf({ variant, unicorn }, { board, turn, fen }) {
  const [, , castling, enPassant, halfmoves, moveNumber] = fen.replaceAll("-", "").split(" ");
  const counters = { halfmoves: Number(halfmoves), moveNumber: Number(moveNumber) };
  return { variant, unicorn, board, turn, castling, enPassant, ...counters };
}

/** Takes the analysis board's position, unless that is the one from which the editor's was built. */
async function takeFromStudy() {
  await study.restore();
  const { variant, unicorn } = study.tree;
  const [record, { fen }] = await Promise.all([openHistory(), ask("facts", study.place)]);
  const origin = `${variant} ${unicorn} ${fen}`;
  if (record.view.now && record.view.origin === origin) return;
  const start = await ask("start", { variant, unicorn, start: { kind: "fen", fen } });
  const history = { ...advanced(record.view, positionOf(study.tree, start)), origin };
  if (record.view.now && !isSame(record.view.now, history.now)) {
    tell("Undo brings back the editor's earlier position.");
  }
  record.put(wrap(history), history);
}

export async function editPosition() {
  await takeFromStudy();
  location.hash = "editor";
}

class EditorScreen {
  #placing = new Placing("Board to edit", (board) => this.#change({ board }));
  #board = this.#placing.board;
  #fields = new EditorFields(
    (change) => this.#change(change),
    (variant) => this.#changeVariant(variant),
  );
  #fen = h("input", { "aria-label": "FEN", spellcheck: "false", autocomplete: "off" });
  #problem = problemLine();
  #notices = h("p.note", { role: "status" });
  #analyse = button("Analyse", () => this.#openAnalysis(), { icon: "lens", kind: "main" });
  #play = button("Play on", () => this.#playOn(), { icon: "play" });
  #undo = button("Undo", () => this.#record && this.#store(undone(this.#record.view)), {
    icon: "undo",
  });
  /** @type {Awaited<ReturnType<typeof openHistory>> | null} */
  #record = null;
  /**
   * What the handler makes of the latest position or typed FEN; null if it is refused.
   * @type {Promise<Start | null>}
   */
  #start = Promise.resolve(null);

  constructor() {
    const flip = () => this.#placing.flip();
    this.keys = { f: flip, Undo: () => this.#undo.click() };
    this.#fen.addEventListener("change", () => this.#load({ kind: "fen", fen: this.#fen.value }));
    // A press on a disabled button would not end the typing.
    this.#fen.addEventListener(
      "input",
      () => (this.#analyse.disabled = this.#play.disabled = false),
    );
    const clear = () => {
      const board = EMPTY.repeat(this.#board.diagram.board.length);
      this.#change({ board, castling: "", enPassant: "", halfmoves: 0, moveNumber: 1 });
    };
    const tools = h(
      "div.pair",
      button("Start", () => this.#load({ kind: "usual" }), { icon: "again" }),
      once(button("Clear", clear, { icon: "bin" })),
      this.#undo,
      button("Flip", flip, { icon: "flip" }),
      button("Back", () => (location.hash = "analyse"), { icon: "back" }),
    );
    const design = h(
      "div.card",
      h("p.note", "Make this the start of a game of your own, with other leaps and rules."),
      button("Design a game", () => this.#design(), { icon: "pencil" }),
    );
    this.element = h(
      "div.stage.editor",
      h(
        "aside",
        h("div.card", h("h2", "Position editor"), h("p.note", PLACING_ADVICE), tools),
        design,
      ),
      h("div.centre", this.#board.element),
      h(
        "section.panel.padded",
        this.#placing.trays,
        h("div.pair", this.#analyse, this.#play),
        h("div", this.#problem, this.#notices),
        this.#fields.element,
      ),
      h("div.under", h("div.row", h("b", "FEN"), this.#fen)),
    );
  }

  async enter() {
    const record = (this.#record = await openHistory());
    if (!record.view.now) await takeFromStudy();
    record.onChange = (own) => own || this.#check();
    this.#board.show({ board: record.view.now?.board ?? "" }, { isFlipped: study.isFlipped });
    await this.#check();
  }

  leave() {
    if (this.#record) this.#record.onChange = null;
    this.#board.dismiss();
  }

  get #position() {
    return this.#record?.view.now;
  }

  /** @param {EditorHistory} history */
  #store(history, notices = "") {
    const whole = { ...this.#record?.view, ...history };
    this.#record?.put(wrap(whole), whole);
    return this.#check(notices);
  }

  /** @param {Partial<EditorPosition>} change */
  #change(change) {
    const [history, position] = [this.#record?.view, this.#position];
    if (history && position) this.#store(advanced(history, { ...position, ...change }));
  }

  /**
   * What has been built stays if the other game has the same board, unless it is a mere start.
   * @param {string} variant
   */
  async #changeVariant(variant) {
    const position = this.#position;
    if (!position) return;
    /** @param {string} variant */
    const usual = (variant) => ask("start", { ...position, variant, start: { kind: "usual" } });
    const [before, after] = await Promise.all([usual(position.variant), usual(variant)]);
    const isBuilt = position.board !== before.board;
    if (isBuilt && after.board.length === position.board.length) this.#change({ variant });
    else this.#change(positionOf({ ...position, variant }, after));
  }

  /**
   * Takes a whole position. If it is refused, the board stays.
   * @param {StartChoice} choice
   */
  #load(choice) {
    const position = this.#position;
    if (!position) return;
    this.#start = ask("start", { ...position, start: choice }).then(
      (start) => {
        const history = advanced(this.#record?.view ?? {}, positionOf(position, start));
        return this.#store(history, noticesOf(start));
      },
      (error) => this.#showVerdict(null, error.message),
    );
  }

  /** Shows the position, and asks whether it is legal. */
  #check(notices = "") {
    const position = this.#position;
    if (!position) return this.#start;
    this.#board.show({ board: position.board });
    this.#placing.offer(variantNamed(position.variant).letters);
    this.#fields.show(position);
    this.#undo.disabled = !this.#record?.view.earlier?.length;
    const asked = ask("start", { ...position, start: { kind: "board", ...position } });
    this.#start = asked.then(
      (start) => {
        if (position !== this.#position) return start;
        // A right that the position no longer allows is switched off, and that is said once.
        if (start.notices.length && !notices) {
          return this.#store({ now: positionOf(position, start) }, noticesOf(start));
        }
        this.#fen.value = start.fen;
        return this.#showVerdict(start, notices);
      },
      (error) => {
        if (position !== this.#position) return null;
        this.#fen.value = "";
        return this.#showVerdict(null, error.message);
      },
    );
    return this.#start;
  }

  /**
   * @param {Start | null} start
   * @param {string} words
   */
  #showVerdict(start, words) {
    fill(this.#problem, !start && words);
    fill(this.#notices, start && `This position is legal.${words}`);
    this.#analyse.disabled = this.#play.disabled = !start;
    return start;
  }

  /** A tap on a button does not end the typing in every browser. */
  #settled() {
    this.#fen.blur();
    return this.#start;
  }

  async #openAnalysis() {
    const start = await this.#settled();
    if (!start) return;
    await study.open(start.pgn, { isFlipped: this.#board.isFlipped });
    location.hash = "analyse";
  }

  /** A position that is not legal leaves the game's own start. */
  async #design() {
    const start = await this.#settled();
    if (!this.#position) return;
    const { variant, unicorn } = this.#position;
    await designFrom({ variant, unicorn, fen: start?.fen });
  }

  async #playOn() {
    const start = await this.#settled();
    if (!start || !this.#position) return;
    const { variant, unicorn } = this.#position;
    await proposeGame({ variant, unicorn, kind: "fen", fen: start.fen });
  }
}

/** @param {Start} start */
const noticesOf = ({ notices }) => (notices.length ? ` Twofold ${notices.join(", and ")}.` : "");
