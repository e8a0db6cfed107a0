// The designer's screen. Its design is a record, with the earlier ones for Undo.

import { heatMarks, widthOf } from "../board/squares.js";
import { download, fill, h, tell } from "../dom.js";
import { USUAL_UNICORN, capital, variantChoices, variantName, variantNamed } from "../names.js";
import { button, field, menu, once, problemLine, toggle } from "../parts/controls.js";
import { showDesignFields } from "../parts/design-fields.js";
import { openExamination } from "../parts/examination.js";
import { PLACING_ADVICE, Placing } from "../parts/placing.js";
import { deleteVariant, keepVariants, openVariantFile } from "../parts/variant-shelf.js";
import { ask } from "../requests.js";
import { fixedId } from "../store/ids.js";
import { DESIGNER, advanced, isSame, undone, wrap } from "../store/kinds.js";
import { openFixed } from "../store/records.js";
import { ownVariants } from "../store/variants.js";
import { proposeGame } from "./play.js";

const MAPS = { protection: "Pawn protection", influence: "Total influence", "": "None" };

export const create = () => new DesignerScreen();

const openHistory = () => openFixed(fixedId("designer"), DESIGNER);

/**
 * Begins a design, unless the one that is there was begun from the same game and position.
 * @param {Model} model
 */
export async function designFrom(model) {
  const [record, blueprint] = await Promise.all([openHistory(), ask("blueprint", model)]);
  const origin = JSON.stringify(blueprint);
  if (record.view.origin !== origin) {
    const { now } = record.view;
    if (now && !isSame(now, blueprint)) tell("Undo brings back your earlier design.");
    const history = { ...advanced(record.view, blueprint), origin };
    record.put(wrap(history), history);
  }
  location.hash = "designer";
}

/**
 * Repeats each change on the other side of the board, in the other colour.
 * @param {string} before
 * @param {string} after
 */
function mirrored(before, after) {
  const width = widthOf(after);
  const squares = [...after].map((letter, index) => {
    const twin = (width - 1 - Math.floor(index / width)) * width + (index % width);
    if (letter !== before[index] || after[twin] === before[twin]) return letter;
    return /[a-z]/.test(after[twin]) ? after[twin].toUpperCase() : after[twin].toLowerCase();
  });
  return squares.join("");
}

class DesignerScreen {
  #placing = new Placing("Board to design", (board) => {
    const before = this.#placing.board.diagram.board;
    this.#change({ board: this.#isMirrored ? mirrored(before, board) : board, unseen: null });
  });
  #isMirrored = true;
  /** @type {MapName | ""} */
  #map = "protection";
  #name = h("input", { maxlength: 40, spellcheck: "false", autocapitalize: "off" });
  #models = h("div");
  #fields = h("div.fields");
  #conditions = h("ul.conditions", { "aria-label": "Conditions" });
  #problem = problemLine();
  #notice = h("p.note", { role: "status" });
  #picker = h("input", { type: "file", hidden: true, "aria-label": "Variant file" });
  #undo = button("Undo", () => this.#record && this.#store(undone(this.#record.view)), {
    icon: "undo",
  });
  #delete = once(button("Delete", () => this.#use(deleteVariant), { icon: "bin" }));
  #actions = [
    button("Play", () => this.#use(play), { icon: "play", kind: "main" }),
    button("Examine", () => this.#use(openExamination), { icon: "lens" }),
    button("Save", () => this.#use(save), { icon: "save" }),
    button("Download", () => this.#use(downloadFile), { icon: "download" }),
  ];
  /** @type {Awaited<ReturnType<typeof openHistory>> | null} */
  #record = null;
  /**
   * What the handler makes of the latest design; null if it is refused.
   * @type {Promise<Designed | null>}
   */
  #designed = Promise.resolve(null);

  constructor() {
    this.keys = { f: () => this.#placing.flip(), Undo: () => this.#undo.click() };
    // A name is typed letter by letter, and is no step for Undo.
    this.#name.oninput = () => {
      const { now } = this.#record?.view ?? {};
      if (now) this.#store({ now: { ...now, name: this.#name.value } });
    };
    this.#picker.onchange = () => this.#openFile().finally(() => (this.#picker.value = ""));
    addEventListener("variants-change", () => this.element.isConnected && this.#check());
    const maps = menu(MAPS, this.#map, (map) => {
      this.#map = /** @type {MapName | ""} */ (map);
      this.#check();
    });
    const tools = h(
      "div.pair",
      this.#undo,
      button("Open file", () => this.#picker.click(), { icon: "folder" }),
      this.#delete,
      button("Back", () => (location.hash = "editor"), { icon: "back" }),
    );
    this.element = h(
      "div.stage.designer",
      h(
        "aside",
        h(
          "div.card",
          h("h3", "The inventor's conditions"),
          this.#conditions,
          field("Overlay", maps),
        ),
        h(
          "div.card",
          h("h2", "Design a game"),
          h("p.note", PLACING_ADVICE),
          this.#models,
          tools,
          this.#picker,
        ),
      ),
      h("div.centre", this.#placing.board.element),
      h(
        "section.panel.padded",
        this.#placing.trays,
        toggle("Black mirrors White", true, (isOn) => (this.#isMirrored = isOn)),
        this.#fields,
      ),
      h(
        "div.under",
        h("div.naming", field("Name", this.#name), this.#actions),
        this.#problem,
        this.#notice,
      ),
    );
  }

  async enter() {
    const record = (this.#record = await openHistory());
    if (!record.view.now) await this.#begin("symchess");
    record.onChange = (own) => own || this.#check();
    await this.#check();
  }

  leave() {
    if (this.#record) this.#record.onChange = null;
    this.#placing.board.dismiss();
  }

  /** @param {import("../store/kinds.js").History<Blueprint>} history */
  #store(history) {
    const whole = { ...this.#record?.view, ...history };
    this.#record?.put(wrap(whole), whole);
    return this.#check();
  }

  /** @param {Partial<Blueprint>} change */
  #change(change) {
    const history = this.#record?.view;
    if (history?.now) this.#store(advanced(history, { ...history.now, ...change }));
  }

  /** @param {string} variant */
  async #begin(variant) {
    const blueprint = await ask("blueprint", { variant, unicorn: USUAL_UNICORN });
    await this.#store(advanced(this.#record?.view ?? {}, blueprint));
  }

  async #openFile() {
    const [file] = this.#picker.files ?? [];
    const [first] = file ? await openVariantFile(file) : [];
    if (first) await this.#begin(first);
  }

  /** Shows the design, and asks what it comes to. */
  #check() {
    const { now, earlier } = this.#record?.view ?? {};
    if (!now) return this.#designed;
    const { letters } = variantNamed(widthOf(now.board) > 8 ? "symchess" : "chess");
    this.#placing.board.show({ board: now.board });
    this.#placing.offer(letters);
    showDesignFields(this.#fields, now, letters, (change) => this.#change(change));
    if (this.#name.value !== now.name) this.#name.value = now.name;
    this.#undo.disabled = !earlier?.length;
    const models = menu(
      { "": "Choose…", ...variantChoices() },
      "",
      (game) => game && this.#begin(game),
    );
    fill(this.#models, field("Begin from", models));
    /** @type {(designed: Designed | null, problem: string | null) => Designed | null} */
    const show = (designed, problem) => {
      if (now === this.#record?.view.now) this.#showVerdict(now.board, designed, problem);
      return designed;
    };
    this.#designed = ask("design", now).then(
      (designed) => show(designed, designed.nameProblem),
      (error) => show(null, error.message),
    );
    return this.#designed;
  }

  /**
   * @param {string} board
   * @param {Designed | null} designed
   * @param {string | null} problem
   */
  #showVerdict(board, designed, problem) {
    const marks = heatMarks((this.#map && designed?.maps[this.#map]) || []);
    this.#placing.board.show({ board }, { marks });
    const items = (designed?.conditions ?? []).map(([words, breach]) =>
      h(
        breach ? "li.problem" : "li",
        h("b", breach ? "Not met" : "Met"),
        words,
        breach && `: ${breach}`,
      ),
    );
    fill(this.#conditions, items);
    fill(this.#problem, problem && `${capital(problem)}.`);
    const sides = designed?.uncastled.join(" and ");
    const needs = "That needs the king and a rook on the rank on which White's king starts.";
    fill(this.#notice, sides && `${sides} cannot castle. ${needs}`);
    for (const action of this.#actions) action.disabled = !designed?.variant;
    this.#delete.disabled = !ownVariants().includes(designed?.variant ?? "");
  }

  /** @param {(variant: string, file: string) => unknown} act */
  async #use(act) {
    const designed = await this.#designed;
    if (designed?.variant) await act(designed.variant, designed.file);
  }
}

/** @param {string} variant */
function save(variant) {
  keepVariants([variant]);
  tell(`${variantName(variant)} can now be chosen in New game.`);
}

/** @param {string} variant */
function play(variant) {
  keepVariants([variant]);
  return proposeGame({ variant, kind: "usual" });
}

/** @type {(variant: string, file: string) => void} */
const downloadFile = (variant, file) => download(`${variantName(variant)}.ini`, file);
