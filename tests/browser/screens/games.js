import assert from "node:assert/strict";
import { visit } from "../harness.js";
import { movetext } from "../storage.js";
import { pageScenario, scenario } from "../suite.js";

scenario("games are kept, continued, downloaded, deleted and restored", async ({ open }) => {
  const tab = await open();
  await tab.newGame({ game: "chess" });
  await tab.play("e4 e5 Nf3");
  await tab.newGame({});
  await tab.play("d4");
  await tab.page.reload();
  await tab.hasMoves("d4");
  await tab.go("Games");
  const both = /^Chess · \S+ · 1 move Chess · \S+ · 2 moves$/;
  await tab.shows("article p.note", both);
  assert.match(await tab.download("Download"), /\[Date "\d{4}\.\d\d\.\d\d"\][^]*2\. Nf3 \*/);
  await tab.press("Continue");
  await tab.hasMoves("e4 e5 Nf3");
  await tab.go("Games");
  await tab.shows("article p.note", both);
  await tab.press("Delete");
  await tab.press("Delete");
  await tab.shows("article p.note", /^Chess · \S+ · 1 move$/);
  await tab.go("Play");
  await tab.hasMoves("");
  await tab.shows("aside h2", "Chess");
  await tab.go("Games");
  await tab.page.getByText("Bin (1)").click();
  await tab.press("Restore");
  await tab.page.locator(".bin").waitFor({ state: "hidden" });
  await tab.shows("article b", "In progress In progress");
});

pageScenario(
  "after the game in play is deleted, nothing starts by itself",
  async ({ open, storage }) => {
    const tab = await open();
    await tab.newGame({ game: "tsc", side: "Black", clock: "5+0" });
    await tab.hasMoves(/^\S+$/);
    await tab.go("Games");
    await tab.shows("article p.note", /Total Symmetry Chess, start \d+/);
    await tab.press("Delete");
    await tab.press("Delete");
    await tab.shows("article", "");
    await tab.go("Play");
    await tab.shows(".status", /You have White/);
    await tab.shows("aside .card", /^Total Symmetry ChessStart \d+/);
    await tab.shows(".clock", "5:00 5:00");
    await tab.saved();
    assert.deepEqual(await storage.games(tab), []);
  },
);

pageScenario("analysing a game in progress leaves that game alone", async ({ open }) => {
  const tab = await open();
  await tab.newGame({ game: "chess" });
  await tab.play("e4");
  await tab.go("Games");
  await tab.press("Analyse");
  await tab.press("Last move");
  await tab.play("c5");
  await tab.press("Save");
  await tab.press("Save");
  await tab.shows(".toast", /as a new game/);
  await tab.go("Play");
  await tab.reload();
  await tab.hasMoves("e4");
});

pageScenario(
  "a finished game takes its saved analysis, and play never drops that",
  async ({ open, storage }) => {
    const tab = await open();
    await tab.newGame({ game: "chess" });
    await tab.play("f3 e5 g4 Qh4#");
    await tab.press("Analyse");
    await tab.field("Comment").fill("Ouch");
    await tab.press("Save");
    await tab.press("Save");
    await tab.shows(".toast", "Saved under Games.");
    assert.deepEqual((await storage.games(tab)).map(movetext), ["1. f3 e5 2. g4 Qh4# {Ouch} 0-1"]);
    await tab.go("Games");
    await tab.shows("article b", "0–1");
    await tab.go("Play");
    await tab.press("Take back");
    await tab.shows("aside", /This is a copy/);
    await tab.saved();
    const both = ["1. f3 e5 2. g4 *", "1. f3 e5 2. g4 Qh4# {Ouch} 0-1"];
    assert.deepEqual((await storage.games(tab)).map(movetext).sort(), both);
  },
);

scenario("everything is exported, and imported elsewhere once", async ({ open, context }) => {
  const tab = await open();
  await tab.newGame({ game: "chess" });
  await tab.play("e4");
  await tab.go("Analyse");
  await tab.field("Comment").fill("Dvořák's idea");
  await tab.go("Cheversi");
  await tab.drag("@Q", "d4");
  await tab.shows(".tally strong", "27 169");
  await tab.go("Games");
  const text = await tab.download("Export all");
  await visit(context.browser(), async ({ open }) => {
    const other = await open("games");
    const take = (contents) =>
      other.field("Export to import").setInputFiles({
        name: "all.json",
        mimeType: "application/json",
        buffer: Buffer.from(contents),
      });
    await take(text.slice(0, -20));
    await other.shows(".toast", /not a whole export/);
    await take(text.replace('"version": 1', '"version": 2'));
    await other.shows(".toast", /version 2/);
    await take(text.replace("games/", "games/../"));
    await other.shows(".toast", /Record \d+ of the export is damaged/);
    await take(`\ufeff${text.replaceAll("\n", "\r\n")}`);
    await other.shows(".toast", /Imported 2 new records/);
    await take(text);
    await other.shows(".toast", /Imported 0 new records/);
    await other.shows("article b", "Analysis In progress");
    await other.go("Play");
    await other.hasMoves("e4");
    await other.go("Analyse");
    await other.shows(".moves", "Dvořák's idea");
    await other.go("Cheversi");
    await other.shows(".tally strong", "27 169");
  });
});

pageScenario("an analysis is saved under its players' names, and reopened", async ({ open }) => {
  const tab = await open("analyse");
  await tab.play("e5");
  await tab.press("Save");
  await tab.field("White").fill('Ann "<i>"');
  await tab.field("Date").fill("31/02/2024 yesterday");
  await tab.page.keyboard.press("Enter");
  await tab.shows("dialog .problem", /is no date/);
  await tab.field("Date").fill("2024-2-29");
  await tab.field("Result").selectOption("1-0");
  await tab.field("Date").press("Enter");
  await tab.shows(".toast", /Saved/);
  const other = await open("games");
  await other.shows("article h3", 'Ann "<i>" – Black');
  await other.shows("article :is(p, b)", "Symchess · 2024.02.29 · 1 move 1–0");
  await other.press("Analyse");
  await other.hasMoves("e5");
});
