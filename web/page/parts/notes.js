// The comment, sign and place in the tree of the current move.

import { fill, h } from "../dom.js";
import { lineFrom, study } from "../study.js";
import { button, confirm } from "./controls.js";
import { splitComment } from "./moves.js";

const SIGNS = {
  "!!": "Brilliant",
  "!": "Good",
  "!?": "Interesting",
  "?!": "Inaccuracy",
  "?": "Mistake",
  "??": "Blunder",
};
const LONGEST_COMMENT = 10_000;

export class NotesPanel {
  #title = h("h3");
  #comment = h("textarea", {
    rows: 2,
    maxlength: LONGEST_COMMENT,
    placeholder: "Add a comment",
    "aria-label": "Comment",
  });
  #signs = Object.entries(SIGNS).map(([sign, title]) => {
    const onclick = () =>
      study.edit({ kind: "sign", text: study.current.sign === sign ? "" : sign });
    return h("button.button", { title, "aria-label": title, onclick }, sign);
  });
  #promote = button("Promote", () => study.edit({ kind: "promote" }), { icon: "up" });
  #delete = button("Delete", deleteFromHere, { icon: "bin" });
  #tools = h("div.fields", h("div.signs", this.#signs), h("div.pair", this.#promote, this.#delete));
  element = h("div.card.notes", this.#title, this.#comment, this.#tools);

  constructor() {
    this.#promote.title = "Make this the main line";
    this.#delete.title = "Delete this move and all after it";
    this.#comment.addEventListener("input", () => {
      const { commands } = splitComment(study.current.comment);
      study.edit({ kind: "comment", text: [...commands, this.#comment.value].join(" ") });
    });
  }

  show() {
    const { number, san, sign, comment, parent } = study.current;
    fill(this.#title, parent === null ? "Before the first move" : `${number} ${san}${sign}`);
    if (document.activeElement !== this.#comment) this.#comment.value = splitComment(comment).words;
    this.#tools.hidden = parent === null;
    for (const choice of this.#signs) choice.ariaPressed = String(choice.textContent === sign);
    this.#promote.disabled = lineFrom(study.tree, 0).includes(study.node);
  }
}

async function deleteFromHere() {
  const { number, san, children } = study.current;
  const detail = "The moves after it go too, with their comments and variations.";
  if (!children.length || (await confirm(`Delete ${number} ${san}?`, detail, "Delete"))) {
    await study.edit({ kind: "delete" });
  }
}
