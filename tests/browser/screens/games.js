import assert from "node:assert/strict";
import { scenario } from "../suite.js";

scenario("games are kept, continued, downloaded and deleted", async ({ open }) => {
  const tab = await open();
  await tab.newGame({ game: "chess" });
  await tab.play("e4 e5");
  await tab.newGame({});
  await tab.play("d4");
  await tab.page.reload();
  await tab.hasMoves("d4");
  await tab.go("Games");
  await tab.shows("article small", "game-2.pgn game-1.pgn");
  assert.match(await tab.download("Download"), /\[Date "\d{4}\.\d\d\.\d\d"\][^]*1\. e4 e5 \*/);
  await tab.press("Continue");
  await tab.hasMoves("e4 e5");
  await tab.go("Games");
  await tab.shows("article small", "game-2.pgn game-1.pgn");
  await tab.press("Delete");
  await tab.press("Delete");
  await tab.shows("article small", "game-2.pgn");
  await tab.go("Play");
  await tab.holds("f2", "white king");
});

scenario("an analysis is saved under its players' names, and reopened", async ({ open }) => {
  const tab = await open("analyse");
  await tab.play("e5");
  await tab.press("Save");
  await tab.field("White").fill('Ann "<i>"');
  await tab.press("Save");
  await tab.shows(".toast", /Saved/);
  const other = await open("games");
  await other.shows("article h3", 'Ann "<i>" – Black');
  await other.press("Analyse");
  await other.hasMoves("e5");
});

scenario("two tabs with one game each keep their own moves", async ({ open }) => {
  const first = await open();
  await first.newGame({ game: "chess" });
  await first.play("e4");
  await first.go("Games");
  await first.press("Continue");
  const second = await open();
  await second.hasMoves("e4");
  await first.play("e5");
  await second.play("c5");
  await second.shows(".toast", /goes on as a copy/);
  for (const [tab, moves] of [
    [first, "e4 e5"],
    [second, "e4 c5"],
  ]) {
    await tab.page.reload();
    await tab.hasMoves(moves);
  }
});
