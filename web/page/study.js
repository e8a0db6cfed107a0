// The game on the analysis board, which the Analyse and Review screens share.

import { tell } from "./dom.js";
import { GameFile } from "./files.js";
import { recall, remember } from "./memory.js";
import { USUAL_UNICORN } from "./names.js";
import { Queue, ask } from "./requests.js";

/**
 * @typedef {{ name: string, found: Found[], index: number }} Collection
 * @typedef {{ node?: number | "end", isFlipped?: boolean, stored?: StoredFile | null,
 *   collection?: Collection | null }} View
 */

/** @param {string} pgn */
async function readTree(pgn) {
  return (await ask("edit", { pgn, node: 0, edit: { kind: "look" } })).tree;
}

class Study {
  /** @type {Tree} */
  tree = { pgn: "", variant: "", unicorn: "", tags: {}, result: "*", nodes: [] };
  node = 0;
  isFlipped = false;
  file = new GameFile();
  /** The PGN as it was opened or last saved. */
  #keptPgn = "";
  /**
   * The file with several games that this one was chosen from.
   * @type {Collection | null}
   */
  collection = null;
  /** Set by the screen that shows the study. */
  onChange = () => {};
  #edits = new Queue();
  #timer = 0;

  /** @returns {Place} */
  get place() {
    return { pgn: this.tree.pgn, node: this.node };
  }

  get isEdited() {
    return this.tree.pgn !== this.#keptPgn;
  }

  get current() {
    return this.tree.nodes[this.node];
  }

  /** Brings back the study of the last visit, unless one is open. */
  restore() {
    return this.#edits.add(async () => {
      if (this.tree.pgn) return;
      const defaults = { pgn: "", node: 0, isFlipped: false, stored: null, isEdited: false };
      const { pgn, isEdited, ...view } = recall("study", defaults);
      try {
        if (pgn) return this.#show(await readTree(pgn), view, isEdited);
      } catch (error) {
        tell(`The last analysis cannot be opened. ${Object(error).message}`, "problem");
      }
      const start = /** @type {const} */ ({ kind: "usual" });
      const blank = await ask("start", { variant: "symchess", unicorn: USUAL_UNICORN, start });
      this.#show(await readTree(blank.pgn), {}, false);
    });
  }

  /**
   * Puts another game on the board. If it cannot be read, the old one stays.
   * @param {string} pgn
   * @param {View} view
   */
  open(pgn, view = {}) {
    this.restore();
    return this.#edits.add(async () => {
      const tree = await readTree(pgn);
      // Unsaved work goes to a new file, since nobody has agreed to replace an old one.
      if (this.isEdited) {
        await new GameFile().save(this.tree.pgn).then(
          () => tell("Your earlier analysis is kept under Games."),
          (error) => tell(error.message, "problem"),
        );
      }
      this.#show(tree, view, false);
      scrollTo(0, 0);
    });
  }

  /**
   * @param {Tree} tree
   * @param {View} view
   * @param {boolean} isEdited
   */
  #show(tree, { node = 0, isFlipped = false, stored = null, collection = null }, isEdited) {
    Object.assign(this, { tree, isFlipped, collection, file: new GameFile(stored) });
    this.#keptPgn = isEdited ? "" : tree.pgn;
    this.go(node === "end" ? lineFrom(tree, 0).slice(-1)[0] : tree.nodes[node] ? node : 0);
  }

  /**
   * Changes the tree at the move that is current now.
   * @param {Edit} edit
   */
  edit(edit) {
    return this.#edits.add(async () => {
      const { tree, node } = await ask("edit", { ...this.place, edit });
      const entry = this.collection?.found[this.collection.index];
      if (entry && "game" in entry) Object.assign(entry.game, { pgn: tree.pgn, tags: tree.tags });
      this.tree = tree;
      this.go(node);
    });
  }

  /**
   * Goes to a move, once the edits under way have numbered the moves for good.
   * @param {(tree: Tree, node: number) => number | null | undefined} choose
   */
  navigate(choose) {
    return this.#edits.add(async () => this.go(choose(this.tree, this.node) ?? this.node));
  }

  /** @param {number} node */
  go(node) {
    this.node = node;
    this.onChange();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.remember(), 250);
  }

  /** Shows the study again. It waits its turn, since the game may still be on its way. */
  redraw() {
    return this.navigate((_, node) => node);
  }

  flip() {
    this.isFlipped = !this.isFlipped;
    this.redraw();
  }

  async save() {
    const { pgn } = this.tree;
    await this.file.save(pgn);
    this.#keptPgn = pgn;
    this.go(this.node);
  }

  remember() {
    if (!this.tree.pgn) return;
    const { isFlipped, isEdited, file } = this;
    remember("study", { ...this.place, isFlipped, isEdited, stored: file.stored });
  }
}

/**
 * A move and those that follow it, without variations.
 * @param {Tree} tree
 * @param {number} first
 */
export function lineFrom({ nodes }, first) {
  const line = [first];
  for (let node = nodes[first]; node.children.length; node = nodes[node.children[0]]) {
    line.push(node.children[0]);
  }
  return line;
}

export const study = new Study();
addEventListener("pagehide", () => study.remember());
