// The Learn screen: each game's rules and inventor, and each piece on a small board.

import { thumbnail } from "../board/squares.js";
import { h } from "../dom.js";
import { USUAL_UNICORN } from "../names.js";
import { CHEVERSI_RULES } from "../parts/cheversi-options.js";
import { button } from "../parts/controls.js";
import { Lessons } from "../parts/lessons.js";
import { ask } from "../requests.js";
import { proposeGame } from "./play.js";

const SYMCHESS = [
  "It is chess on ten files and ranks. Each side also has an Archbishop, a Chancellor, two Unicorns and two more pawns.",
  "Pawns start on the third rank, may step two squares from there, and take en passant. On the last rank they become any piece of the setup but a king.",
  "To castle, move the king three squares towards a rook, which lands beside it on the inner side. The usual conditions hold.",
  "Checkmate wins. Stalemate, a third repetition and fifty moves with no capture or pawn move draw.",
  "There are seven setups. In one of them Fils take the place of the Unicorns, and Super Symchess has both.",
];

const TSC = [
  "It is ordinary chess without castling, from one of 24 start positions.",
  "Rooks, knights and bishops each stand in a pair, mirrored about the middle of the rank. King and queen take the last pair, with the white queen on the light square.",
  "The inventor chooses the start with a die: one throw each for the rooks, the knights and the bishops.",
];

const CHEVERSI = [
  "It is a puzzle for one, with the sixteen pieces of a chess set and no pawns, checks or captures. Each piece scores a point for each empty square that it attacks.",
  `Version I: ${CHEVERSI_RULES.doubling}`,
  `Version II: ${CHEVERSI_RULES.maximum}`,
  `Version III: ${CHEVERSI_RULES.ladder}`,
];

/** Andy Lewicki's start for Version III, from the first rank. */
const LADDER = "r......R.n....N...b..B.....qK......Qk.....B..b...N....n.R......r";

export const create = () => new LearnScreen();

class LearnScreen {
  #lessons = new Lessons();
  #games = h("div.rules");
  element = h("div.page.learn", this.#lessons.element, this.#games);

  async enter() {
    if (this.#games.childElementCount) return;
    const unicorn = USUAL_UNICORN;
    const [symchess, tsc] = await Promise.all([
      ask("start", { variant: "symchess", unicorn, start: { kind: "usual" } }),
      ask("start", { variant: "tsc", unicorn, start: { kind: "number", number: 17 } }),
      this.#lessons.choose("U"),
    ]);
    this.#games.replaceChildren(
      rules("Symchess", "Namik Zade, 2006", symchess, SYMCHESS, () =>
        proposeGame({ variant: "symchess", kind: "usual" }),
      ),
      rules("Total Symmetry Chess", "Davor Vujacic, 2020", tsc, TSC, () =>
        proposeGame({ variant: "tsc", kind: "dice" }),
      ),
      rules(
        "Cheversi Solitaire",
        "Andy Lewicki, 2003",
        { board: LADDER },
        CHEVERSI,
        () => (location.hash = "cheversi"),
      ),
    );
  }
}

/**
 * @param {string} title
 * @param {string} inventor
 * @param {{ board: string }} diagram
 * @param {string[]} points
 * @param {() => void} play
 */
function rules(title, inventor, diagram, points, play) {
  const words = h(
    "div.fields",
    h(
      "div",
      h("h2", title),
      h("p.note", `Invented by ${inventor}, and published on The Chess Variant Pages.`),
    ),
    h(
      "ul",
      points.map((point) => h("li", point)),
    ),
    button(`Play ${title}`, play, { kind: "main" }),
  );
  return h("article.card", thumbnail(diagram), words);
}
