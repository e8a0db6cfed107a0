// What is known without a search: book moves, and exact results from the tables.

import { fill, h, tell } from "../dom.js";
import { JobSlot } from "../requests.js";
import { study } from "../study.js";
import { button } from "./controls.js";
import { Explorer } from "./explorer.js";

export class KnowledgePanel {
  #facts = h("div");
  #building = h("div.row");
  #job = new JobSlot();
  #onMove;
  #onBuilt;

  /**
   * @param {(san: string) => void} onMove
   * @param {() => void} onBuilt
   */
  constructor(onMove, onBuilt) {
    this.#onMove = onMove;
    this.#onBuilt = onBuilt;
    this.explorer = new Explorer(onMove);
    this.element = h("div.knowledge", this.#facts, this.explorer.element, this.#building);
  }

  /** @param {Facts} facts */
  show(facts) {
    const { table } = facts;
    this.explorer.element.hidden = table !== null;
    if (table?.kind === "known") {
      const moves = table.moves.map(({ san, words, outcome }) =>
        this.#entry(san, h(`span.outcome.${outcome}`, words)),
      );
      fill(this.#facts, h("h3", `Table: ${table.verdict.words}`), h("div.entries", moves));
    } else if (table?.kind === "unavailable") {
      fill(
        this.#facts,
        h("p.note", "Exact endgame tables need Twofold installed on your computer."),
      );
    } else if (table) {
      const build = button(`Build ${table.name}`, () => this.#build(), { kind: "quiet" });
      fill(this.#facts, h("p.note", "A table can give this ending's exact result. ", build));
    } else {
      fill(this.#facts);
      this.explorer.show(facts);
    }
  }

  /**
   * @param {string} san
   * @param {HTMLElement} detail
   */
  #entry(san, detail) {
    return h("button", { onclick: () => this.#onMove(san) }, h("b", san), detail);
  }

  async #build() {
    if (this.#job.isBusy) return;
    const progress = h("span.note", { role: "status" }, "Building…");
    const stop = button("Stop", () => this.#job.stop(), { kind: "quiet" });
    fill(this.#building, h("progress"), progress, stop);
    try {
      await this.#job.run("buildTable", study.place, (words) => (progress.textContent = words));
    } finally {
      fill(this.#building);
    }
    tell("The table is built.");
    if (this.element.isConnected) this.#onBuilt();
  }
}
