import assert from "node:assert/strict";
import { pageScenario, scenario } from "../suite.js";

async function resign(tab) {
  await tab.press("Resign");
  await tab.press("Resign");
  await tab.shows(".status", /White resigns/);
}

scenario("a game with no help is rated, and the rating suggests a level", async ({ open }) => {
  const tab = await open();
  await tab.newGame({ side: "White", level: "8" });
  await tab.shows("aside .note", /level 8 \(1520\) · no clock · rated$/);
  await resign(tab);
  await tab.newGame({ side: "White" });
  await tab.press("Hint");
  await tab.shows("aside .note", /not rated$/);
  await tab.reload();
  await resign(tab);
  await tab.go("Games");
  await tab.shows(".career .rating", "1345 ± 496");
  await tab.shows(".career .record > div", "Level 80–0–1 Symchess, usual0–0–1");
  assert.equal(await tab.page.getByRole("img", { name: /from 1520 to 1345/ }).count(), 1);
  await tab.go("Play");
  await tab.press("New game");
  await tab.press("Level 6");
  assert.equal(await tab.field("Level").inputValue(), "6");
  await tab.field("Game").selectOption("tsc");
  await tab.shows(".advice", /to get a rating/);
});

pageScenario("a take-back strikes a result out, until it is undone", async ({ open }) => {
  const [tab, games] = [await open(), await open("games")];
  await tab.page.bringToFront();
  await resign(tab);
  await games.shows(".career .rating", /^895/);
  await tab.press("Take back");
  await games.shows(".career", /to get a rating/);
  await tab.press("Undo");
  await games.shows(".career .rating", /^895/);
});

pageScenario("odds are given again in a rematch", async ({ open }) => {
  const tab = await open();
  await tab.press("New game");
  await tab.field("Odds").selectOption({ label: "Twofold gives a queen" });
  await tab.shows(".advice", /will not count/);
  await tab.press("Start the game");
  await tab.holds("e9", "");
  await resign(tab);
  await tab.press("Rematch");
  await tab.shows(".status", /You have White/);
  await tab.shows("aside .note", /Black gives a queen/);
});

pageScenario("Twofold offers to resign a hopeless game", async ({ open }) => {
  const tab = await open();
  const fen = "7k/5K2/8/8/7p/p6P/P7/qR6 w - - 0 1";
  await tab.newGame({ game: "chess", side: "White", level: "12", fen });
  await tab.type("Rxa1");
  await tab.hasMoves("Rxa1 Kh7");
  await tab.shows(".status", "Your move.");
  await tab.type("Rb1");
  await tab.shows(".status", /offers to resign/);
  await tab.press("Accept");
  await tab.shows(".status", /Black resigns: 1-0. You win!/);
});
