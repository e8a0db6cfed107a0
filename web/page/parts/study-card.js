// Whose game is on the analysis board, and what can be done with it as a whole.

import { fill, h } from "../dom.js";
import { known, pairing, resultSign, startTitle, variantTitle } from "../names.js";
import { editPosition } from "../screens/editor.js";
import { playOn } from "../screens/play.js";
import { recall } from "../store/settings.js";
import { study } from "../study.js";
import { chooseStored } from "./chooser.js";
import { attempt, button, openDialog } from "./controls.js";
import { openImport } from "./open.js";
import { openSave } from "./save.js";
import { SetupForm, USUAL_SETUP } from "./setup.js";
import { openShare } from "./share.js";

export class StudyCard {
  #heading = h("div");
  element = h(
    "div.card",
    this.#heading,
    h(
      "div.pair",
      button("New", openBlank, { icon: "plus" }),
      button("Open", openImport, { icon: "folder" }),
      button("Editor", editPosition, { icon: "pencil" }),
      button("Play on", () => playOn(study.tree, study.place), { icon: "play" }),
      button("Save", openSave, { icon: "save" }),
      button("Share", () => openShare(study.tree, study.place), { icon: "link" }),
    ),
  );

  show() {
    const { file } = study;
    const which = file && `Game ${file.index + 1} of ${file.count.toLocaleString("en")}`;
    const others = file && button(which ?? "", () => chooseStored(file.id), { kind: "quiet" });
    fill(this.#heading, gameHeading(study.tree), others);
  }
}

/** @param {Tree} tree */
export function gameHeading(tree) {
  const { tags, result } = tree;
  const hasPlayers = known(tags.White) || known(tags.Black);
  const details = [known(tags.Event), known(tags.Date), result !== "*" && resultSign(result)];
  if (hasPlayers) details.unshift(startTitle(tree));
  else if (tree.number) details.unshift(`Start ${tree.number}`);
  return [
    h("h2", hasPlayers ? pairing(tags) : variantTitle(tree.variant)),
    h("p.note", details.filter(Boolean).join(" · ")),
  ];
}

function openBlank() {
  const setup = new SetupForm(recall("setup", USUAL_SETUP));
  const begin = () =>
    attempt(setup.problem, async () => {
      await study.open((await setup.start()).pgn);
      dialog.close();
    });
  const dialog = openDialog(
    "New analysis",
    setup.element,
    h("footer", button("Analyse", begin, { kind: "main" })),
  );
}
