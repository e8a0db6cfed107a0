import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { Server } from "../harness.js";
import { movetext } from "../storage.js";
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
    await tab.square("h7").click();
    await tab.square("h5").click();
    await tab.holds("e5", "black pawn");
    await tab.holds("h7", "black pawn");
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
    mkdirSync(join(server.folder, "games"), { recursive: true });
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

serverScenario("saving an analysis never drops what its file had", async ({ open, server }) => {
  const text = '% my source: club archive\n[White "a"]\n\n1. e4\n% check this\ne5 *\n';
  mkdirSync(join(server.folder, "games"), { recursive: true });
  writeFileSync(join(server.folder, "games", "club.pgn"), text);
  const tab = await open("games");
  await tab.press("Analyse");
  await tab.press("Save");
  await tab.press("Save");
  await tab.shows(".toast", /as a new game/);
  const [original, saved] = server.games();
  assert.equal(original, text);
  assert.match(saved, /^% my source: club archive\n[^]*\n% check this\n/);
});

serverScenario(
  "what is typed while the server is stopped outlives its tab",
  async ({ open, server }) => {
    const tab = await open("analyse");
    await tab.play("e5");
    await server.kill();
    await tab.field("Comment").pressSequentially("Typed with no server");
    await tab.shows("#unsaved", /Unsaved work/);
    await tab.page.close();
    await server.restart();
    await (await open("analyse")).shows(".moves .comment", "Typed with no server");
  },
);

serverScenario(
  "a suspended server is said so, and loses no game on time",
  async ({ open, server }) => {
    const tab = await open();
    await tab.newGame({
      game: "chess",
      side: "White",
      clock: "0.03+5",
      level: "20",
      fen: "4k3/pppp4/8/8/8/8/4PPPP/4K3 w - - 0 1",
    });
    await tab.click("e2", "e4");
    await tab.hasMoves(/^e4/);
    server.process.kill("SIGSTOP");
    await tab.page.getByText("Twofold has stopped").waitFor();
    server.process.kill("SIGCONT");
    await tab.hasMoves(/^e4 \S+$/);
    await tab.shows(".status", /^You have White|Your move/);
  },
);

serverScenario("Twofold moves while eight searches run", async ({ open }) => {
  const tab = await open();
  await tab.page.evaluate(async () => {
    const { JobSlot } = await import("./requests.js");
    const analysis = { pgn: "1. e4 *", node: 1, lines: 1, seconds: 600, threat: false };
    for (let count = 0; count < 8; count++) new JobSlot().run("analyse", analysis);
  });
  await tab.drag("e3", "e5");
  await tab.hasMoves(/^e5 \S+$/);
});

serverScenario(
  "tabs of two servers keep each other's work, and one clock",
  async ({ open, server, context }) => {
    await context.clock.install();
    const second = await new Server(server.folder).start();
    try {
      const first = await open();
      await first.newGame({ game: "chess", clock: "1+0" });
      await first.play("e4");
      await first.saved();
      const other = await open("", second);
      await other.hasMoves("e4");
      await other.go("Learn");
      await other.saved();
      await context.clock.fastForward(120_000);
      await first.shows(".status", /The clock waits/);
      assert.deepEqual(server.games().map(movetext), ["1. e4 {[%clk 0:01:00.0]} *"]);

      await other.go("Play");
      await other.newGame({ clock: "60+0" });
      await other.play("d4");
      await other.saved();
      await first.page.close();
      const third = await open();
      await third.hasMoves("d4");
      await third.play("d5");
      await third.saved();
      await other.type("f5");
      await other.shows("aside", /This is a copy/);
      await other.go("Games");
      await other.shows("article b", /^Copy · In progress In progress In progress$/);
    } finally {
      await second.kill();
    }
  },
);

serverScenario(
  "impossible or damaged settings do not keep the board away",
  async ({ open, server }) => {
    const values = {
      terms: { side: "white", level: 99, clock: "soon" },
      setup: { variant: "go" },
      engine: 7,
    };
    const released = { magic: "twofold-web-settings", version: 1, values };
    writeFileSync(join(server.folder, "web-settings.json"), JSON.stringify(released));
    mkdirSync(join(server.folder, "records"), { recursive: true });
    writeFileSync(join(server.folder, "records", "setting-preferences.json"), "{ cut");
    const tab = await open();
    await tab.shows(".toast", /setting-preferences.json cannot be read. It is damaged/);
    await tab.shows(".player.upper .name", "Twofold, level 3");
    await tab.go("Games");
    await tab.shows(".bin summary", "Bin (1)");
  },
);

serverScenario("a screen takes no input until it can keep it", async ({ open, server }) => {
  const tab = await open("learn");
  await tab.page.evaluate(() => import("./screens/analyse.js").then(() => {}));
  server.process.kill("SIGSTOP");
  await tab.page.evaluate(() => (location.hash = "analyse"));
  await tab.shows("h1", "Loading Analyse");
  await tab.page.locator('[aria-label="Comment"]').focus();
  assert.equal(await tab.page.evaluate(() => document.activeElement.tagName), "BODY");
  server.process.kill("SIGCONT");
  await tab.arrive();
  await tab.field("Comment").fill("Kept");
  await tab.reload();
  await tab.shows(".moves", "Kept");
});

serverScenario("a waiting page gives its token to no other server", async ({ open, server }) => {
  const tab = await open();
  await tab.page.waitForLoadState("networkidle");
  await server.kill();
  const { port, pathname } = new URL(server.address);
  const heard = [];
  const stranger = createServer((request, response) => {
    heard.push([request.url, ...request.rawHeaders].join());
    response.writeHead(404, { connection: "close" }).end();
  });
  await once(stranger.listen(port, "127.0.0.1"), "listening");
  try {
    await eventually(() => heard.length >= 2, true);
  } finally {
    await once(stranger.close(), "close");
  }
  assert.deepEqual(
    heard.filter((request) => request.includes(pathname)),
    [],
  );
  await server.restart();
  await tab.page.getByText("Twofold has stopped").waitFor({ state: "hidden" });
});

serverScenario(
  "a screen that could not be fetched once opens when it can be",
  async ({ open, context }) => {
    await context.route("**/screens/learn.js", (route) => route.abort(), { times: 1 });
    const failure = context.waitForEvent("requestfailed");
    const tab = await open();
    await failure;
    await tab.go("Learn");
  },
);
