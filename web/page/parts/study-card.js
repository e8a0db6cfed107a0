// Whose game is on the analysis board, and what can be done with it as a whole.

import { widthOf } from "../board/squares.js";
import { copy, fill, h, tell } from "../dom.js";
import { downloadGame } from "../files.js";
import { host } from "../host.js";
import { linkTo } from "../link.js";
import { recall } from "../memory.js";
import { known, pairing, resultSign, variantTitle } from "../names.js";
import { ask } from "../requests.js";
import { proposeGame } from "../screens/play.js";
import { study } from "../study.js";
import { chooseGame } from "./chooser.js";
import { attempt, button, field, openDialog, problemLine } from "./controls.js";
import { openImport } from "./open.js";
import { SetupForm, USUAL_SETUP } from "./setup.js";

const NAMED_TAGS = ["White", "Black", "Event", "Date"];

export class StudyCard {
  #heading = h("div");
  element = h(
    "div.card",
    this.#heading,
    h(
      "div.pair",
      button("New", openBlank, { icon: "plus" }),
      button("Open", openImport, { icon: "folder" }),
      button("Editor", () => (location.hash = "editor"), { icon: "pencil" }),
      button("Play on", playFromHere, { icon: "play" }),
      button("Save", openSave, { icon: "save" }),
      button("Share", openShare, { icon: "link" }),
    ),
  );

  show() {
    const { collection } = study;
    const which =
      collection &&
      `Game ${collection.index + 1} of ${collection.found.length.toLocaleString("en")}`;
    const others =
      collection && button(which ?? "", () => chooseGame(collection), { kind: "quiet" });
    fill(this.#heading, gameHeading(study.tree), others);
  }
}

/** @param {Tree} tree */
export function gameHeading({ tags, variant, result }) {
  const hasPlayers = known(tags.White) || known(tags.Black);
  const details = [known(tags.Event), known(tags.Date), result !== "*" && resultSign(result)];
  if (hasPlayers) details.unshift(variantTitle(variant));
  return [
    h("h2", hasPlayers ? pairing(tags) : variantTitle(variant)),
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

async function playFromHere() {
  const { variant, unicorn } = study.tree;
  proposeGame({ variant, unicorn, kind: "fen", fen: (await ask("facts", study.place)).fen });
}

function openSave() {
  const inputs = NAMED_TAGS.map((name) =>
    h("input", { name, value: known(study.tree.tags[name]), maxlength: 200 }),
  );
  inputs[NAMED_TAGS.indexOf("Date")].placeholder = "YYYY.MM.DD";
  const problem = problemLine();
  const save = () =>
    attempt(problem, async () => {
      const changed = inputs.filter(({ value, defaultValue }) => value !== defaultValue);
      await study.edit({
        kind: "tags",
        tags: Object.fromEntries(changed.map(({ name, value }) => [name, value])),
      });
      await study.save();
      dialog.close();
      tell("Saved under Games.");
    });
  const fields = h(
    "div.pair",
    inputs.map((input) => field(input.name, input)),
  );
  const dialog = openDialog(
    "Save the game",
    fields,
    problem,
    h("footer", button("Save", save, { kind: "main" })),
  );
}

async function openShare() {
  const { tree, place } = study;
  const pgn = h("textarea.code", { rows: 9, readonly: true }, tree.pgn);
  const actions = h(
    "footer",
    button("Copy PGN", () => copy(tree.pgn, "PGN"), { icon: "copy" }),
    button("Download PGN", () => downloadGame(tree, "pgn", tree.pgn), {
      icon: "download",
      kind: "main",
    }),
  );
  const hasTenRanks = widthOf(tree.nodes[0].board) === 10;
  const numbering =
    hasTenRanks &&
    h("p.note", "PGN numbers the ten ranks from 0 to 9, so that XBoard can open it.");
  // A link to the local server would hold its secret, and would open on no other machine.
  const links = host.isStatic && [
    await linkField("Link to the game", place),
    await linkField("Link to the position", { pgn: await positionPgn(), node: 0 }),
  ];
  openDialog("Share", links, field("PGN", pgn), numbering, actions);
}

async function positionPgn() {
  const { variant, unicorn } = study.tree;
  const { fen } = await ask("facts", study.place);
  return (await ask("start", { variant, unicorn, start: { kind: "fen", fen } })).pgn;
}

/**
 * @param {string} label
 * @param {Place} place
 */
async function linkField(label, place) {
  const value = await linkTo(place);
  const copyButton = button("Copy", () => copy(value, "Link"), { icon: "copy" });
  return h("div.row", field(label, h("input", { value, readonly: true })), copyButton);
}
