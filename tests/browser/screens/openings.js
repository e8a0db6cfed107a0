import assert from "node:assert/strict";
import { PHONE, pageScenario, scenario, siteScenario } from "../suite.js";
import { eventually } from "../tab.js";

const START_16 = 'a[href="#opening/tsc-16"]';

scenario("a start's page has its loose pawns, main lines and traps", async ({ open }) => {
  const tab = await open("openings");
  assert.equal(await tab.page.locator("a.card").count(), 26);
  await tab.shows(START_16, /BNKRRQNB.*Best play gives.*White scores \d\d\.\d%\u00a0±\u00a0\d\.\d/);
  await tab.page.locator(START_16).click();
  await tab.shows("aside", /Loose pawnsa2, h2, a7, h7.*Theory[\d,]+ positions/);
  assert.equal(await tab.page.locator("circle[data-arrow]").count(), 4);
  assert((await tab.page.locator(".theory .line").first().locator(".move").count()) >= 14);
  const trap = tab.page.locator(".trap").first();
  await trap.locator(".move.blunder").click();
  assert.match(await trap.textContent(), /\? (Loses|Allows|Takes).*: after/);
  await tab.page.locator("path.red[data-arrow]").waitFor();
  const error = (await trap.locator(".move.blunder").textContent()).replace(/^[\d.]+|\?$/g, "");
  await tab.press("Analyse");
  await tab.shows(".moves [aria-current]", error);
  await tab.press("Previous move");
  await tab.shows(".explored .trap", /Trap/);
});

pageScenario("a start's theory is a download, and no start is a refusal", async ({ open }) => {
  const tab = await open("opening/tsc-16");
  assert.match(await tab.download("All as PGN"), /Opening theory: tsc start 16[^]*A\strap/);
  await tab.page.evaluate(() => (location.hash = "opening/tsc-25"));
  await tab.shows("h1", "Openings");
  await tab.shows(".toast.problem", /no theory of such a start/);
});

/** Asks for each move, and plays the first that is named. */
async function followTheory(tab) {
  for (let moves = 0; ; moves++) {
    await tab.shows(".verdict h3", /to move|end of this line/);
    if (await tab.page.getByText("The end of this line").count()) return moves;
    const played = await tab.page.locator(".moves .move").count();
    await tab.press("Show");
    await tab.shows(".verdict", /The theory plays/);
    await tab.type((await tab.page.locator(".verdict p").textContent()).match(/plays ([\w+]+)/)[1]);
    await eventually(async () => (await tab.page.locator(".moves .move").count()) > played, true);
  }
}

scenario(
  "a drill plays the other side to the end of a line",
  async ({ open }) => {
    const tab = await open("drill/tsc-16/black");
    await tab.hasMoves(/^\S+$/);
    const moves = await followTheory(tab);
    await tab.shows(".verdict", new RegExp(`You knew 0 of ${moves} move`));
    await tab.shows("aside", new RegExp(`${moves} lines? to repeat`));
  },
  PHONE,
);

pageScenario("a missed line comes back until it is known", async ({ open }) => {
  const tab = await open("opening/tsc-16");
  await tab.shows(".theory .line", /1\./);
  const best = (await tab.page.locator(".theory .move").first().textContent()).slice(2);
  await tab.press("Drill as White");
  await tab.type("h4");
  await tab.shows(".verdict", /h4 leaves the theory/);
  await tab.saved();
  await tab.go("Openings");
  await tab.shows(START_16, /1 line to repeat/);

  const later = await open("drill/tsc-16/white");
  await later.shows(".verdict", /You missed this one before/);
  await later.type(best);
  await later.shows("aside", /No line to repeat now. The next comes back tomorrow/);
});

pageScenario(
  "a sound move that ends the theory is taken back, and is no miss",
  async ({ open }) => {
    const tab = await open("drill/tsc-22/white");
    await tab.shows(".verdict", /White to move/);
    await tab.page.evaluate(async () => {
      const { missedLines } = await import("./store/practice.js");
      const moves = ["f4", "f5", "d3", "Nf6"];
      await missedLines.add(`tsc-22 ${moves.join(" ")}`, { start: "tsc-22", side: "white", moves });
    });
    await tab.press("Skip");
    await tab.hasMoves("f4 f5 d3 Nf6");
    await tab.type("g3");
    await tab.shows(".verdict", /White to moveg3 is sound, but the theory goes on with Nc3/);
    await tab.hasMoves("f4 f5 d3 Nf6");
    await tab.shows("aside", /No line to repeat now/);
  },
);

pageScenario("a start's page tells no line or trap twice", async ({ open }) => {
  const tab = await open("opening/tsc-22");
  await tab.shows(".theory .line", /1\.Nc3e52\.e4 transposes/);
  await tab.page.locator(".trap").nth(2).waitFor();
  const reasons = await tab.page.locator(".trap .note").allTextContents();
  assert.equal(new Set(reasons.map((words) => words.split("? ")[1])).size, reasons.length);
});

pageScenario("a trap loses to a tactic", async ({ open }) => {
  const tab = await open("opening/symchess");
  await tab.page.locator(".trap").nth(1).waitFor();
  for (const words of await tab.page.locator(".trap .note").allTextContents())
    assert.match(words, /\? (Loses|Allows|Takes)/);
});

siteScenario("a start's theory works offline once it has been seen", async ({ open, server }) => {
  const first = await open("opening/tsc-16");
  const isKept = async () => Boolean(await caches.match("theory/tsc-16.book"));
  await eventually(() => first.page.evaluate(isKept), true);
  await first.page.close();
  await server.close();
  const tab = await open("drill/tsc-16/black");
  await tab.shows(".verdict", /Black to move/);
  await tab.go("Openings");
  await tab.shows('a[href="#opening/tsc-1"]', /cannot be fetched/);
  await tab.shows(START_16, /White scores/);
});
