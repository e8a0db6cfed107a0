// The dialog that hands a game out, as PGN or as links.

import { widthOf } from "../board/squares.js";
import { copy, h } from "../dom.js";
import { downloadGame, numberedPgn } from "../files.js";
import { host } from "../host.js";
import { linkTo, linkToPlay } from "../link.js";
import { ask } from "../requests.js";
import { button, field, openDialog } from "./controls.js";
import { rankChoice } from "./preferences.js";

/**
 * @param {Tree} tree
 * @param {Place} place
 * @param {{ id: string, game: PlayedGame }} [inPlay] If it is a game that two people are playing.
 */
export async function openShare(tree, place, inPlay) {
  const pgn = h("textarea.code", { rows: inPlay ? 5 : 9, readonly: true });
  const showPgn = async () => (pgn.value = await numberedPgn([tree.pgn]));
  await showPgn();
  const actions = h(
    "footer",
    button("Copy PGN", () => copy(pgn.value, "PGN"), { icon: "copy" }),
    button("Download PGN", () => downloadGame(tree, "pgn", pgn.value), {
      icon: "download",
      kind: "main",
    }),
  );
  const numbering = widthOf(tree.nodes[0].board) === 10 && rankChoice(showPgn);
  // A link to the local server would hold its secret, and would open on no other machine.
  const links = host.isStatic && [
    ...(inPlay ? await invitation(inPlay.id, inPlay.game) : []),
    linkField("Link to the game", await linkTo(place)),
    linkField("Link to the position", await linkTo(await positionAt(tree, place))),
  ];
  openDialog("Share", links, field("PGN", pgn), numbering, actions);
}

/**
 * @param {string} id
 * @param {PlayedGame} game
 */
async function invitation(id, game) {
  if (game.clock) return [h("p.note", "To play a friend by link, begin a game with no clock.")];
  return [
    linkField("Link for your opponent", await linkToPlay(id, game)),
    h(
      "p.note",
      "Your friend opens it, moves, and sends a link back. The links below are to analyse.",
    ),
  ];
}

/**
 * @param {Tree} tree
 * @param {Place} place
 */
async function positionAt({ variant, unicorn }, place) {
  const { fen } = await ask("facts", place);
  const { pgn } = await ask("start", { variant, unicorn, start: { kind: "fen", fen } });
  return { pgn, node: 0 };
}

/**
 * @param {string} label
 * @param {string} value
 */
function linkField(label, value) {
  const copyButton = button("Copy", () => copy(value, "Link"), { icon: "copy" });
  return h("div.row", field(label, h("input", { value, readonly: true })), copyButton);
}
