import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pageScenario, scenario, siteScenario } from "../suite.js";

const GAME = '[Variant "symchess"] [White "<b>Ann</b>"] 1. g5 f7 2. Kg3 Qg7 3. Qf2 Qxg5# 0-1';

pageScenario("a review explains a blunder, and lets the player try again", async ({ open }) => {
  const tab = await open("review");
  await tab.shows(".review-progress", /no moves to review/);
  await tab.press("Open PGN");
  await tab.field("Paste PGN or FEN").fill(GAME);
  await tab.press("Open");
  await tab.hasMoves(/Qf2\?\? Qxg5#$/);
  await tab.shows(
    ".side-summary",
    /<b>Ann<\/b>\d+% accuracy.*[1-9] blunder.*Black\d+% accuracy.*0 blunders/,
  );
  await tab.shows("aside .entries", /3\. Qf2\?\?/);

  const graph = tab.page.getByRole("slider");
  await graph.click({ position: { x: ((await graph.boundingBox()).width * 5) / 6, y: 20 } });
  await tab.shows(".verdict", /3\. Qf2\?\? is a blunder.*mate.*Better.*Punished by3\.\.\.Qxg5#/);
  assert.equal(await tab.page.locator('.blue[data-arrow="g5-g3"]').count(), 1);
  await tab.shows(".story", /The game turned at move \d/);
  await tab.press("Show it");
  await tab.holds("g3", "white king, in check");
  const better = await tab.page
    .getByRole("group", { name: "Better" })
    .getByRole("button")
    .first()
    .textContent();

  await tab.press("Try it again");
  await tab.shows(".verdict", /Find a better move/);
  await tab.press("Flip the board");
  await tab.shows(".file", "j i h g f e d c b a");
  await tab.drag("e2", "f2");
  await tab.shows(".verdict", /Qf2 is the move of the game/);
  await tab.press("Try again");
  await tab.shows(".verdict", /White to move.*Find a better move/);
  await tab.type(better.replace("3.", ""));
  await tab.shows(".verdict", /Solved in the end/);

  await tab.reload();
  await tab.page.locator(".side-summary").first().waitFor();
  assert.equal(await tab.page.getByRole("progressbar").count(), 0);
  assert.match(await tab.download("PGN"), /Qf1\?\?/);
  const page = await tab.download("Page");
  assert(page.includes("Qxg5#") && !page.includes("<b>Ann"));
  await tab.page.goto("about:blank");
  await tab.page.setContent(page);
  await tab.page.locator(".turning button").last().click();
  await tab.shows("#caption", /Blunder.*mate/);
});

scenario("a review shows a mate that no move escapes, and blames no move", async ({ open }) => {
  const tab = await open("review");
  await tab.press("Open PGN");
  await tab.field("Paste PGN or FEN").fill('[FEN "R5k1/3r2pp/3N4/8/8/8/3K4/8 b - - 1 30"] Rd8 *');
  await tab.press("Open");
  await tab.shows(".side-summary", /0 blunders.*0 blunders/);
  await tab.page.keyboard.press("End");
  await tab.shows(".verdict", /Rd8 comes too late.*mate in 1 follows.*Show it The mate31\.Rxd8#/);
});

scenario("a review is kept with its game, and Games shows the accuracy", async ({ open }) => {
  const tab = await open("review");
  await tab.press("Open PGN");
  await tab.field("Paste PGN or FEN").fill(`[WhiteType "human"] [BlackType "program"] ${GAME}`);
  await tab.press("Open");
  await tab.shows(".story", /The game turned/);
  const accuracy = await tab.page.locator(".accuracy strong").first().textContent();
  await tab.go("Games");
  await tab.shows('[aria-label="Your accuracy"] .rating', accuracy);

  const other = await open("games");
  await other.page.evaluate(() => {
    const note = () => (globalThis.hasSearched ||= document.querySelector("progress") !== null);
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
  });
  await other.page.locator("article").getByRole("button", { name: "Review" }).click();
  await other.hasMoves(/Qf2\?\? Qxg5#$/);
  assert.equal(await other.page.evaluate(() => globalThis.hasSearched), false);
});

siteScenario("workers share a review of several batches", async ({ open }) => {
  const tab = await open("review");
  await tab.press("Open PGN");
  const moves = "Ke1 Ke8 Kf1 Kf8 Kg1 Kg8 Kh1 Kh8 Kg1 Kg8 Kf2 Kh8 Ra8#";
  await tab.field("Paste PGN or FEN").fill(`[FEN "3k4/5ppp/8/8/8/8/8/R2K4 w - - 0 1"] ${moves}`);
  await tab.press("Open");
  await tab.shows(".story", /./);
  await tab.hasMoves(/^(\S+ ){11}Kh8\?+ Ra8#$/);
});

pageScenario("a long review shows its progress, and can be stopped", async ({ open }) => {
  const tab = await open("analyse");
  await tab.upload("game.pgn", readFileSync(new URL("../forty-moves.pgn", import.meta.url)));
  await tab.page.locator(".moves .move").first().waitFor();
  await tab.go("Review");
  await tab.page.getByRole("progressbar").waitFor();
  await tab.press("Stop");
  await tab.shows(".review-progress", /^Stopped at \d+%, (before the first|with \d+ of 80)/);
  const stopped = await tab.page.locator(".review-progress").textContent();
  await tab.reload();
  await tab.shows(".review-progress", stopped);
});
