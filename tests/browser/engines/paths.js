// The main path of each screen. `open` loads a screen of a fresh host in the present tab.

import assert from "node:assert/strict";
import { Key } from "selenium-webdriver";

/** Runs in the page. In pixels, how far the worst piece of these boards is from its square. */
function worstPlacing(selector) {
  const errors = [...document.querySelectorAll(selector)].flatMap((board) => {
    const { left, top, width } = board.getBoundingClientRect();
    const size = width / board.style.getPropertyValue("--width");
    return [...board.querySelectorAll(".piece")].flatMap((piece) => {
      const box = piece.getBoundingClientRect();
      const [x, y] = ["--x", "--y"].map((name) => piece.style.getPropertyValue(name) * size);
      return [box.left - left - x, box.top - top - y, box.width - size, box.height - size];
    });
  });
  return errors.length ? Math.max(...errors.map(Math.abs)) : null;
}

async function hasPiecesInPlace(person, selector) {
  const error = await person.run(worstPlacing, selector);
  assert(error !== null && error < 1, `a piece of ${selector} is ${error} pixels off`);
}

export const PATHS = {
  async "Play: Twofold replies, takes back and accepts a resignation"(person, open) {
    await open("play");
    await person.holds("j3", "white pawn");
    await hasPiecesInPlace(person, ".board");
    await person.drag("e3", "e5");
    await person.hasMoves(/^e5 \S+$/);
    await person.press("Take back");
    await person.hasMoves("");
    await person.move("d2", "c5");
    await person.hasMoves(/^Uc5 \S+$/);
    await person.press("Resign");
    await person.shows("dialog h2", /Resign/);
    await person.press("Resign");
    await person.shows(".status", /Black wins.*White resigns/);
  },

  async "Analyse: the engine, a variation with a comment, and a reload"(person, open) {
    await open("analyse");
    await person.shows(".engine .line b", /^(\S+ ){2}\S+$/);
    await person.tick("Engine");
    await person.move("e3", "e5");
    await person.hasMoves("e5");
    await person.drag("e8", "e6");
    await person.hasMoves("e5 e6");
    await person.keys(Key.ARROW_LEFT);
    await person.holds("e8", "black pawn");
    await person.type("f6");
    await person.shows(".variation .move", "1...f6");
    await person.write("Comment", "Too slow");
    await person.shows(".variation .comment", "Too slow");
    await person.reload();
    await person.hasMoves("e5 e6 1...f6");
    await person.shows(".variation .comment", "Too slow");
  },

  async "Editor: a position is built, and its pawn promotes in analysis"(person, open) {
    await open("editor");
    await person.has('[aria-label="FEN"]', "value", /^3a2c3\//);
    await person.press("Clear");
    await person.shows(".problem", /White has 0 kings/);
    await person.drag("@K", "a1");
    await person.drag("@k", "j8");
    await person.press("white pawn");
    await person.clickSquare("d9");
    await person.has('[aria-label="FEN"]', "value", "10/3P6/9k/10/10/10/10/10/10/K9 w - - 0 1");
    await person.press("Analyse");
    await person.shows("main h1", "Analyse");
    await person.move("d9", "d10");
    await person.press("Chancellor");
    await person.hasMoves("d10=C");
  },

  async "Designer: a setup is changed and judged"(person, open) {
    await open("designer");
    await person.shows(".conditions b", "Met Met Met Met");
    await person.clickSquare("d1");
    await person.clickSquare("a1");
    await person.holds("a10", "black archbishop");
    await person.shows(".conditions .problem", /wings differ/);
  },

  async "Review: a blunder is found, and tried again"(person, open) {
    await open("review");
    await person.press("Open PGN");
    await person.write("Paste PGN or FEN", "1. g5 f7 2. Kg3 Qg7 3. Qf2 Qxg5#");
    await person.press("Open");
    await person.hasMoves(/Qf2\?\? Qxg5#$/);
    await person.shows(".side-summary", /% accuracy.*[1-9] blunder.*% accuracy.*0 blunders/);
    await person.click(".moves .move", "Qf2??");
    await person.shows(".verdict", /3\. Qf2\?\? is a blunder.*Punished by3\.\.\.Qxg5#/);
    await person.press("Try it again");
    await person.drag("e2", "f2");
    await person.shows(".verdict", /Qf2 is the move of the game/);
  },

  async "Puzzles: the solution is shown, and counts"(person, open) {
    await open("puzzles");
    await person.shows(".verdict", /to moveFind the best move/);
    await person.press("Solution");
    await person.shows(".verdict", /That is the solution/);
    await person.shows("aside", /0 of 1 puzzle solved/);
  },

  async "Openings: a start's page, and a miss in its drill"(person, open) {
    await open("opening/tsc-16");
    await person.shows("aside", /Loose pawnsa2/);
    await person.press("Drill as White");
    await person.shows(".verdict", /White to move/);
    await person.move("h2", "h4");
    await person.shows(".verdict", /h4 leaves the theory/);
  },

  async "Cheversi: pieces are placed, counted and taken back"(person, open) {
    await open("cheversi");
    await person.shows(".tally strong", "0 169");
    await person.drag("@Q", "d4");
    await person.shows(".tally strong", "27 169");
    await person.press("black knight");
    await person.clickSquare("b3");
    await person.shows(".tally strong", "32 169");
    await person.keys("u");
    await person.shows(".tally strong", "27 169");
    await person.tick("III");
    await person.shows(".tally strong", "112 112");
    await person.drag("a8", "b8");
    await person.holds("b8", "white rook, moved");
  },

  async "Games: a game outlasts a reload, is listed, and goes on"(person, open) {
    await open("play");
    await person.newGame("chess", "Two people");
    await person.move("e2", "e4");
    await person.hasMoves("e4");
    await person.reload();
    await person.hasMoves("e4");
    await person.go("Games");
    await person.shows("article", /Chess.*In progress/);
    await hasPiecesInPlace(person, ".thumbnail");
    await person.press("Continue");
    await person.shows("main h1", "Play");
    await person.move("c7", "c5");
    await person.hasMoves("e4 c5");
  },

  async "Learn: the rules are shown, and a piece is tried"(person, open) {
    await open("learn");
    await person.shows(".rules", /Namik Zade.*Davor Vujacic.*Andy Lewicki/);
    await hasPiecesInPlace(person, ".board, .thumbnail");
    await person.move("d4", "g5");
    await person.drag("g5", "f2");
    await person.move("f2", "c3");
    await person.shows(".lessons", /all taken in 3 moves/);
  },

  async "a second tab follows a move that is made in the first"(person, open) {
    const { driver } = person;
    await open("play");
    await person.newGame("chess", "Two people");
    await person.move("e2", "e4");
    await person.hasMoves("e4");
    const first = await driver.getWindowHandle();
    await driver.switchTo().newWindow("tab");
    const second = await driver.getWindowHandle();
    await open("play");
    await person.hasMoves("e4");
    await driver.switchTo().window(first);
    await person.move("e7", "e5");
    await person.hasMoves("e4 e5");
    await driver.switchTo().window(second);
    await person.hasMoves("e4 e5");
  },
};

/** WebKitGTK's driver never releases the right button, so only Firefox draws. */
export const FIREFOX_PATHS = {
  async "a red arrow needs no Shift, which Firefox keeps for its menu"(person, open) {
    await open("play");
    await person.holds("d2", "white unicorn");
    await person.sketch("d2", "c5", Key.CONTROL);
    await person.has('[data-arrow="d2-c5"]', "class", "red");
  },
};
