import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serverScenario } from "../suite.js";
import { eventually } from "../tab.js";

serverScenario(
  "a killed server is said so, and the game goes on when it is back",
  async ({ open, server }) => {
    const tab = await open();
    await tab.newGame({ game: "chess" });
    await tab.play("e4");
    await eventually(() => server.games().join(), /1\. e4 \*/);
    await server.kill();
    await tab.page.getByText("Twofold has stopped").waitFor();
    await tab.click("e7", "e5");
    await server.restart();
    await tab.page.getByText("Twofold has stopped").waitFor({ state: "hidden" });
    await tab.hasMoves("e4 e5");
    await eventually(() => server.games().map((game) => game.includes("1. e4 e5 *")), [true]);
    await (await open()).hasMoves("e4 e5");
  },
);

serverScenario("the page builds a table, and then knows the result", async ({ open }) => {
  const tab = await open("analyse");
  await tab.field("Engine").uncheck();
  await tab.load("10/10/10/10/10/10/10/10/2k7/K4A4 w - - 0 1");
  await tab.press("Build KAvK");
  await tab.shows(".knowledge h3", "Table: White mates in 24");
  await tab.page.locator(".knowledge .entries button").first().click();
  await tab.shows(".knowledge h3", "Table: White mates in 23");
});

serverScenario(
  "a file that someone has put among the games is never spoilt",
  async ({ open, server }) => {
    const annotated =
      '[Event "Twofold game"]\n[Level "3"]\n[WhiteType "human"]\n\n1. e4 {mine} *\n';
    mkdirSync(join(server.folder, "games"));
    writeFileSync(join(server.folder, "games", "annotated.pgn"), annotated);
    writeFileSync(join(server.folder, "games", "broken.pgn"), "1. e5 *");
    const tab = await open("games");
    await tab.shows("article .problem", /line 1: move 1\. e5/);
    await tab.press("Continue");
    await tab.shows("h1", "Play");
    await tab.play("e5");
    await eventually(() => server.games().length, 3);
    assert.equal(server.games()[0], annotated);
  },
);
