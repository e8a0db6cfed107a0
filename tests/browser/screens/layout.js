import assert from "node:assert/strict";
import { pageScenario } from "../suite.js";
import { eventually } from "../tab.js";

const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

/** Runs in the page. What is cut off, hidden in an inner scroll, or would make a phone zoom. */
function blemishes(isPhone) {
  const all = (selector) =>
    [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  const sticksOut = (inner, outer) => {
    const [box, frame] = [inner, outer].map((element) => element.getBoundingClientRect());
    return box.left < frame.left - 1 || box.right > frame.right + 1;
  };
  const overflows = (element) => element.scrollWidth > element.clientWidth + 1;
  const faults = {
    "wider than the window": all("html").filter(overflows),
    "cut off in the menu": all("nav a, nav button").filter((link) =>
      sticksOut(link, link.closest("nav")),
    ),
    "cut off in its button": all(".button > span").filter(
      (words) => overflows(words) || sticksOut(words, words.parentNode),
    ),
    "scrolls within the page": all(".panel").filter(
      (panel) => panel.scrollHeight > panel.clientHeight + 1,
    ),
    "under 16 pixels": all("input, select, textarea").filter(
      (field) => isPhone && parseFloat(getComputedStyle(field).fontSize) < 16,
    ),
    "a board higher than the window": all(".board").filter(
      (board) => board.clientHeight > innerHeight,
    ),
  };
  return Object.entries(faults).flatMap(([fault, elements]) =>
    elements.map((element) => `${fault}: ${element.ariaLabel ?? element.textContent.slice(0, 30)}`),
  );
}

/** Fails unless there are such elements, and all are whole on the page's first screenful. */
async function isInFirstView(tab, selector) {
  const bottoms = await tab.page
    .locator(selector)
    .evaluateAll((all) => all.map((element) => element.getBoundingClientRect().bottom + scrollY));
  const { height } = tab.page.viewportSize();
  assert(bottoms.length && Math.max(...bottoms) <= height, `${selector} ends at ${bottoms}`);
}

const PHONES = [
  [320, 568],
  [360, 640],
  [667, 375],
  [844, 390],
];
const DESKTOPS = [
  [768, 1024],
  [860, 1024],
  [1024, 768],
  [1280, 800],
  [1366, 650],
];

for (const [sizes, options] of [
  [PHONES, phone(360, 640)],
  [DESKTOPS, {}],
]) {
  const names = sizes.map((size) => size.join("x")).join(", ");
  pageScenario(
    `nothing is cut off on any screen at ${names}`,
    async ({ open }) => {
      const tab = await open();
      const check = async (screen) => {
        for (const [width, height] of sizes) {
          await tab.page.setViewportSize({ width, height });
          const found = await tab.page.evaluate(blemishes, sizes === PHONES);
          assert.deepEqual(found, [], `${screen} at ${width}x${height}`);
        }
      };
      await tab.press("New game");
      await check("New game");
      await tab.press("Close");
      await tab.newGame({ clock: "5+0" });
      await tab.play("e5");
      await check("Play");
      await tab.go("Games");
      await tab.page.locator("article .piece").first().waitFor();
      await check("Games");
      await tab.go("Analyse");
      await tab.shows(".knowledge", /Opening book/);
      await check("Analyse");
      await tab.field("Engine").uncheck();
      await tab.load("1. g5 f7 2. Kg3 Qg7 3. Qf2 Qxg5#");
      await tab.press("Editor");
      await tab.page.getByRole("button", { name: "white queen" }).waitFor();
      await check("Editor");
      await tab.press("Design a game");
      await tab.shows(".conditions b", /et/);
      await check("Designer");
      await tab.go("Review");
      await tab.page.locator(".moves .move", { hasText: "Qf2??" }).click();
      await check("Review");
      await tab.go("Cheversi");
      await tab.shows(".tally strong", "0 169");
      await tab.press("Solution");
      await tab.page.getByRole("button", { name: "Back to my board" }).waitFor();
      await check("Cheversi");
      await tab.go("Puzzles");
      await tab.press("Solution");
      await tab.shows(".verdict", /That is the solution/);
      await check("Puzzles");
      await tab.go("Openings");
      await tab.shows('[href="#opening/tsc-16"]', /White scores/);
      await check("Openings");
      await tab.page.locator('[href="#opening/tsc-16"]').click();
      await tab.shows(".theory", /Loses/);
      await check("Opening");
      await tab.press("Drill as Black");
      await tab.shows(".verdict", /Black to move/);
      await check("Drill");
      await tab.go("Learn");
      await tab.shows(".rules", /Andy Lewicki/);
      await check("Learn");
    },
    options,
  );
}

pageScenario(
  "a phone on its side shows all of Play at once, and keeps the board in view",
  async ({ open }) => {
    const tab = await open();
    await tab.shows(".status", /You have White/);
    await isInFirstView(tab, ".board, .player, .stepper, .actions, .move-entry, .moves");
    await tab.page.getByRole("link", { name: "Learn the rules" }).scrollIntoViewIfNeeded();
    assert((await tab.page.evaluate(() => scrollY)) > 100);
    const { y, height } = await tab.page.locator(".board").boundingBox();
    assert(y >= 0 && y + height <= 375, `the board is at ${y}`);
  },
  phone(667, 375),
);

pageScenario(
  "a tap on a count of errors brings a phone's board into view",
  async ({ open }) => {
    const tab = await open("analyse");
    await tab.field("Engine").uncheck();
    await tab.load("1. g5 f7 2. Kg3 Qg7 3. Qf2 Qxg5#");
    await tab.go("Review");
    await tab.hasMoves(/Qf2\?\? Qxg5#$/);
    // The counts are drawn anew until the review is whole.
    await tab.page.getByRole("button", { name: "Page", exact: true }).waitFor();
    const count = tab.page.getByRole("button", { name: /^[1-9] blunder/ });
    const top = async () => Math.round((await tab.page.locator(".board").boundingBox()).y);
    await count.evaluate((button) => button.scrollIntoView());
    assert((await top()) < 0);
    await count.tap();
    await tab.shows(".verdict", /is a blunder/);
    await eventually(async () => (await top()) >= 0, true);
  },
  phone(360, 640),
);

pageScenario(
  "a phone shows Cheversi's versions and rules with its board",
  async ({ open }) => {
    const tab = await open("cheversi");
    await tab.shows(".tally strong", "0 169");
    for (const [width, height] of PHONES) {
      await tab.page.setViewportSize({ width, height });
      await isInFirstView(tab, ".board, aside .choice");
      await isInFirstView(tab, "text=Place all sixteen pieces");
    }
  },
  phone(360, 640),
);

pageScenario(
  "a low laptop shows eight rows of moves, even beside the book",
  async ({ open }) => {
    const tab = await open("analyse");
    await tab.play("e5");
    await tab.press("Previous move");
    await tab.shows(".knowledge", /Opening book/);
    const height = async (selector) => (await tab.page.locator(selector).boundingBox()).height;
    const rows = (await height(".moves")) / (await height(".moves .move"));
    assert(rows >= 8, `it has ${rows} rows`);
    await isInFirstView(tab, ".panel");
  },
  { viewport: { width: 1366, height: 650 } },
);

pageScenario("New game heeds no hidden field, and pictures no refused start", async ({ open }) => {
  const tab = await open();
  const pictures = () => tab.page.locator("dialog .thumbnail, dialog figcaption").count();
  await tab.press("New game");
  await tab.field("The Unicorn's leap").selectOption("other");
  await tab.field("Leap in Betza's letters, from W F D N A H C Z G").fill("Q?");
  await tab.shows("dialog .problem", /Q/);
  await eventually(pictures, 0);
  await tab.field("Game").selectOption("tsc");
  await tab.page.getByRole("radio", { name: "Dice" }).check();
  const dice = tab.field("Throws for rooks, knights, bishops");
  await dice.fill("3 5 1");
  await tab.shows("figcaption", "Start 17");
  await dice.fill("3 5 7");
  await tab.shows("dialog .problem", "a die shows 1 to 6, not 7");
  assert.equal(await pictures(), 0);
  await dice.fill("3 5 1");
  await tab.press("Start the game");
  await tab.holds("g1", "white king");
});
