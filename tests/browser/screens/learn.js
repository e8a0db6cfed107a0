import assert from "node:assert/strict";
import { pageScenario } from "../suite.js";

pageScenario("a newcomer reads the rules, and tries each piece", async ({ open }) => {
  const tab = await open("learn");
  await tab.shows(".rules", /Namik Zade.*Davor Vujacic.*Andy Lewicki/);
  for (const [from, to] of [
    ["d4", "g5"],
    ["g5", "f2"],
    ["f2", "c3"],
  ])
    await tab.drag(from, to);
  await tab.shows(".lessons", /all taken in 3 moves/);
  const targets = {
    Archbishop: 19,
    Chancellor: 20,
    Fil: 16,
    King: 7,
    Queen: 23,
    Rook: 12,
    Bishop: 10,
    Knight: 8,
    Pawn: 2,
  };
  for (const [piece, count] of Object.entries(targets)) {
    await tab.press(piece);
    await tab.holds(piece === "Pawn" ? "d3" : "d4", `white ${piece.toLowerCase()}`);
    assert.equal(await tab.page.locator(".target").count(), count, piece);
  }
  await tab.press("Play Total Symmetry Chess");
  await tab.press("Start the game");
  await tab.shows("aside h2", "Total Symmetry Chess");
});

pageScenario("a piece that starts out selected is picked up like any other", async ({ open }) => {
  const tab = await open("learn");
  await tab.click("d4", "g5");
  await tab.shows(".lessons", /take 2 black pawns/);
  await tab.square("g5").focus();
  for (const key of ["Enter", "ArrowLeft", "ArrowDown", "ArrowDown", "ArrowDown", "Enter"])
    await tab.page.keyboard.press(key);
  await tab.shows(".lessons", /take 1 black pawn/);
  await tab.square("f2").click();
  await tab.holds("c3", "black pawn, legal move");
  await tab.square("f2").click();
  await tab.holds("c3", "black pawn");
});
