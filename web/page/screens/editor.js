// The position editor.

import { Board } from "../board/board.js";
import { EMPTY, carried, isSpare, letterOn } from "../board/squares.js";
import { Tray } from "../board/tray.js";
import { fill, h } from "../dom.js";
import { variantChoices, variantNamed } from "../names.js";
import { attempt, button, choice, field, menu, problemLine, toggle } from "../parts/controls.js";
import { unicornField } from "../parts/setup.js";
import { ask } from "../requests.js";
import { study } from "../study.js";
import { proposeGame } from "./play.js";

const RIGHTS = { K: "White O-O", Q: "White O-O-O", k: "Black O-O", q: "Black O-O-O" };

export const create = () => new EditorScreen();

class EditorScreen {
  #board = new Board("Board to edit", () => {});
  #trays = { white: new Tray(this.#board), black: new Tray(this.#board) };
  #fields = h("div.fields");
  #fen = h("input", { "aria-label": "FEN", spellcheck: "false", autocomplete: "off" });
  #problem = problemLine();
  #notices = h("p.note", { role: "status" });
  #analyse = button("Analyse", () => this.#openAnalysis(), { icon: "lens", kind: "main" });
  #play = button(
    "Play on",
    () => proposeGame({ ...this.#rules, kind: "fen", fen: this.#start?.fen }),
    { icon: "play" },
  );
  /** @type {Rules} */
  #rules = { variant: "", unicorn: "" };
  /** @type {{ board: string, turn: Side, castling: string }} */
  #draft = { board: "", turn: "white", castling: "" };
  /**
   * What the handler made of the draft, if it is legal.
   * @type {Start | null}
   */
  #start = null;

  constructor() {
    this.#board.onFreeMove = (from, to) => {
      const { board } = this.#draft;
      // Placing a piece on its like takes it away, so that one click undoes another.
      const isRemoval = to && isSpare(from) && letterOn(board, to) === from[1];
      if (!isSpare(from)) this.#board.select(null);
      this.#change({ board: isRemoval ? carried(board, to, null) : carried(board, from, to) });
    };
    const flip = () => this.#board.show(this.#board.diagram, { isFlipped: !this.#board.isFlipped });
    this.keys = { f: flip };
    this.#fen.addEventListener("change", () => this.#load({ kind: "fen", fen: this.#fen.value }));
    const tools = h(
      "div.pair",
      button("Start", () => this.#load({ kind: "usual" }), { icon: "again" }),
      button("Clear", () => this.#change({ board: EMPTY.repeat(this.#draft.board.length) }), {
        icon: "bin",
      }),
      button("Flip", flip, { icon: "flip" }),
      button("Back", () => (location.hash = "analyse"), { icon: "back" }),
    );
    const advice =
      "Drag pieces onto the board, or choose one and click squares. Drag a piece off to remove it.";
    this.element = h(
      "div.stage.editor",
      h("aside", h("div.card", h("h2", "Position editor"), h("p.note", advice), tools)),
      h("div.centre", this.#board.element),
      h(
        "section.panel.padded",
        this.#trays.white.element,
        this.#trays.black.element,
        h("div", this.#problem, this.#notices),
        h("div.pair", this.#analyse, this.#play),
        this.#fields,
      ),
      h("div.under", h("div.row", h("b", "FEN"), this.#fen)),
    );
  }

  async enter() {
    await study.restore();
    const { variant, unicorn } = study.tree;
    this.#rules = { variant, unicorn };
    this.#board.show(study.current, { isFlipped: study.isFlipped });
    await this.#load({ kind: "fen", fen: (await ask("facts", study.place)).fen });
  }

  /**
   * Takes a whole position. If it is refused, the board stays.
   * @param {StartChoice} choice
   */
  #load(choice) {
    return attempt(this.#problem, async () => {
      const start = await ask("start", { ...this.#rules, start: choice });
      this.#draft = { board: start.board, turn: start.turn, castling: start.castling };
      this.#board.show({ board: start.board });
      this.#showFields();
      this.#accept(start);
    });
  }

  /** @param {{ board?: string, turn?: Side, castling?: string }} change */
  #change(change) {
    const draft = Object.assign(this.#draft, change);
    this.#board.show({ board: draft.board });
    attempt(this.#problem, async () => {
      const start = ask("start", { ...this.#rules, start: { kind: "board", ...draft } });
      this.#accept(await start.catch(() => null));
      await start;
    });
  }

  /** @param {Start | null} start */
  #accept(start) {
    this.#start = start;
    this.#fen.value = start?.fen ?? "";
    const notices = start?.notices.length ? ` Twofold ${start.notices.join(", and ")}.` : "";
    this.#notices.textContent = start ? `This position is legal.${notices}` : "";
    this.#analyse.disabled = this.#play.disabled = !start;
  }

  #showFields() {
    const { letters } = variantNamed(this.#rules.variant);
    this.#trays.white.show(letters + EMPTY);
    this.#trays.black.show(letters.toLowerCase());
    const variants = menu(variantChoices(), this.#rules.variant, (variant) => {
      this.#rules.variant = variant;
      this.#load({ kind: "usual" });
    });
    const rights = Object.entries(RIGHTS).map(([letter, words]) =>
      toggle(words, this.#draft.castling.includes(letter), (isOn) => {
        this.#change({ castling: this.#draft.castling.replace(letter, "") + (isOn ? letter : "") });
      }),
    );
    const leap = unicornField(this.#rules.unicorn, (unicorn) => {
      this.#rules.unicorn = unicorn;
      this.#change({});
    });
    const sides = { white: "White", black: "Black" };
    fill(
      this.#fields,
      choice("To move", sides, this.#draft.turn, (turn) => this.#change({ turn })),
      h("fieldset.field", h("legend", "Castling"), h("div.pair", rights)),
      field("Game", variants),
      letters.includes("U") && leap,
    );
  }

  async #openAnalysis() {
    if (!this.#start) return;
    await study.open(this.#start.pgn, { isFlipped: this.#board.isFlipped });
    location.hash = "analyse";
  }
}
