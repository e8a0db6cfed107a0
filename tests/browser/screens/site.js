import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { nativeBench, pageBench } from "../engine.js";
import { scenario, siteScenario } from "../suite.js";
import { eventually } from "../tab.js";

const BENCH_DEPTH = 9;

const isCached = (tab) => tab.page.evaluate(() => navigator.serviceWorker.controller !== null);
const keepsNetwork = (tab) =>
  tab.page.evaluate(async () => Boolean(await caches.match("networks/ten.tfn")));

const ANSWERED = / Ra3 \S+$/;

/** A move from the book needs no network. */
async function leaveBook(tab) {
  await tab.drag("a3", "a4");
  await tab.hasMoves(/^a4 \S+$/);
  await tab.drag("a2", "a3");
}

scenario("the page's engine counts the nodes of bench", async ({ open }) => {
  const { positions } = nativeBench(BENCH_DEPTH);
  assert.deepEqual(
    (await pageBench((await open()).page, positions, BENCH_DEPTH)).positions,
    positions,
  );
});

siteScenario(
  "a first game takes at most 3 MB gzipped, and only its own network",
  async ({ open, server }) => {
    const sent = new Map();
    server.edit = (name, contents) => (sent.set(name, contents), contents);
    const networks = () => [...sent.keys()].filter((name) => name.endsWith(".tfn"));
    const tab = await open();
    await eventually(() => isCached(tab), true);
    assert.deepEqual(networks(), []);
    await leaveBook(tab);
    await tab.hasMoves(ANSWERED);
    assert.deepEqual(networks(), ["networks/ten.tfn"]);
    const bytes = [...sent.values()].reduce((sum, file) => sum + gzipSync(file).length, 0);
    assert(bytes <= 3_000_000, `${bytes} bytes`);
  },
);

siteScenario(
  "a network's download shows, and is tried again if it fails",
  async ({ open, server }) => {
    const tab = await open();
    const arrival = {};
    arrival.promise = new Promise((resolve) => (arrival.resolve = resolve));
    const edit = server.edit;
    server.edit = (name, contents) => (name.endsWith(".tfn") ? arrival.promise : contents);
    await leaveBook(tab);
    await tab.page.getByRole("progressbar", { name: "engine for 10x10" }).waitFor();
    server.edit = edit;
    arrival.resolve("<p>Please sign in</p>");
    await tab.shows(".toast", /engine for 10x10 cannot be fetched/);
    await tab.hasMoves(ANSWERED);
    await tab.page.getByRole("progressbar").waitFor({ state: "detached" });
  },
);

siteScenario("two visits get different deals", async ({ open }) => {
  const deal = async () =>
    (await open()).page.evaluate(async () => {
      const { JobSlot } = await import("./requests.js");
      const puzzle = { kind: "doubling", difficulty: "random" };
      return (await new JobSlot().run("deal", { puzzle, count: "attacks" })).board;
    });
  assert.notEqual(await deal(), await deal());
});

siteScenario("a link carries a game or a position, and a damaged one says so", async ({ open }) => {
  const tab = await open("analyse");
  await tab.play("e5 e6");
  await tab.press("Share");
  const hashOf = async (label) => new URL(await tab.field(label).inputValue()).hash.slice(1);
  const [game, position] = [await hashOf("Link to the game"), await hashOf("Link to the position")];
  await tab.saved();
  await tab.page.close();
  const visitor = await open(game);
  await visitor.hasMoves("e5 e6");
  await visitor.page.evaluate((hash) => (location.hash = hash), position);
  await visitor.hasMoves("");
  await visitor.holds("e6", "black pawn");
  await visitor.go("Games");
  // The sender's own analysis is in this browser too.
  const cards = ["White to move", "1 move", "1 move"].map((words) => `Symchess · ${words}`);
  await visitor.shows("article p.note", cards.join(" "));
  const bomb = gzipSync(" ".repeat(5_000_000)).toString("base64url");
  for (const hash of [game.slice(0, -9), "game=", `game=1.0.${bomb}`]) {
    const damaged = await open(hash);
    await damaged.shows(".toast", /This link cannot be opened/);
    await damaged.page.locator(".movable").first().waitFor();
    await damaged.page.close();
  }
});

siteScenario("it works with no network after one visit", async ({ open, server }) => {
  const first = await open();
  await leaveBook(first);
  await first.hasMoves(ANSWERED);
  await eventually(() => keepsNetwork(first), true);
  await first.saved();
  await first.page.close();
  await server.close();
  const tab = await open();
  await tab.hasMoves(ANSWERED);
  await tab.press("Take back");
  await tab.hasMoves(/^a4 \S+$/);
  await tab.drag("a2", "a3");
  await tab.hasMoves(ANSWERED);
  await tab.go("Cheversi");
  await tab.drag("@Q", "d4");
  await tab.shows(".tally strong", "27 169");
});

/** In the page: the old version's engine never finishes loading. */
function stallOldEngine() {
  const { compile } = WebAssembly;
  const isNew = () => document.querySelector(".brand span").textContent === "New";
  WebAssembly.compile = (bytes) => (isNew() ? compile(bytes) : new Promise(() => {}));
}

async function publishNewVersion(tab, server) {
  const changes = {
    "service-worker.js": ['VERSION = "', 'VERSION = "new'],
    "index.html": [">Twofold</span>", ">New</span>"],
  };
  server.edit = (name, contents) =>
    changes[name] ? String(contents).replace(...changes[name]) : contents;
  await tab.page.reload();
  await tab.shows(".brand span", "New");
}

siteScenario("a new version replaces a page that is still loading", async ({ open, server }) => {
  const tab = await open();
  await eventually(() => isCached(tab), true);
  await tab.page.addInitScript(stallOldEngine);
  await publishNewVersion(tab, server);
  await tab.arrive();
});

siteScenario("a new version replaces the cached one", async ({ open, server }) => {
  const tab = await open();
  await leaveBook(tab);
  await tab.hasMoves(ANSWERED);
  await eventually(() => keepsNetwork(tab), true);
  await publishNewVersion(tab, server);
  await tab.hasMoves(ANSWERED);
  await eventually(() => tab.page.evaluate(async () => (await caches.keys()).length), 1);
  assert(await keepsNetwork(tab));
});

siteScenario(
  "with storage that is switched off, the board says so and works",
  async ({ open, context }) => {
    await context.addInitScript(() => {
      const get = () => {
        throw new DOMException("denied", "SecurityError");
      };
      Object.defineProperties(window, {
        localStorage: { get },
        sessionStorage: { get },
        indexedDB: { get },
      });
    });
    const tab = await open();
    await tab.drag("e3", "e5");
    await tab.hasMoves(/^e5 \S+$/);
    await tab.shows("#unsaved", /Keep this tab open.*storage is switched off/);
    await tab.go("Games");
    assert.match(await tab.download("Export all"), /1\. e4/);
  },
);

siteScenario(
  "the browser is asked to keep the storage once there is a game",
  async ({ open, context }) => {
    await context.addInitScript(
      () => navigator.storage && (navigator.storage.persist = async () => (window.isAsked = true)),
    );
    const tab = await open();
    await tab.drag("e3", "e5");
    await eventually(() => tab.page.evaluate(() => window.isAsked), true);
  },
);

siteScenario(
  "the page says that it is loading, and what it could not fetch",
  async ({ server, context }) => {
    const page = await context.newPage();
    const engine = {};
    engine.promise = new Promise((resolve) => (engine.resolve = resolve));
    await page.route("**/twofold.wasm", async (route) =>
      engine.promise.then(() => route.continue()),
    );
    await page.route("**/screens/play.js", (route) => route.abort());
    await page.goto(server.address, { waitUntil: "commit" });
    await page.getByText("Loading Twofold…").waitFor();
    engine.resolve();
    await page.getByText("A part of Twofold could not be fetched").waitFor();
    await page.unrouteAll();
    await page.getByRole("button", { name: "Reload" }).click();
    await page.locator(".movable").first().waitFor();
  },
);

siteScenario("what needs files is left out plainly", async ({ open }) => {
  const tab = await open("analyse");
  await tab.load("10/10/10/10/10/10/10/10/2k7/K4A4 w - - 0 1");
  await tab.shows(".knowledge", /tables need Twofold installed/);
});
