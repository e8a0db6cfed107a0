import assert from "node:assert/strict";
import { PHONE, pageScenario } from "../suite.js";
import { eventually } from "../tab.js";

const SPECIAL_MOVES = "r4k4/3P6/10/10/10/10/10/10/R4K3R/10 w KQ - 0 1";

pageScenario("pieces move by click, drag, keyboard and typing", async ({ open }) => {
  const tab = await open();
  await tab.newGame({});
  await tab.square("d2").click();
  await tab.holds("c5", "legal move");
  assert.equal(await tab.page.locator(".target").count(), 3);
  await tab.square("c5").click();
  await tab.drag("e8", "e6");
  await tab.hasMoves("Uc5 e6");
  await tab.square("a1").focus();
  for (const key of ["ArrowUp", "ArrowUp", "Enter", "ArrowUp", "Enter"])
    await tab.page.keyboard.press(key);
  await tab.hasMoves("Uc5 e6 a4");
  await tab.type("Nc4");
  await tab.shows(".move-entry .problem", /Nc4 is not a legal move here. Your knight moves: /);
  await tab.type("b9c7");
  await tab.holds("c7", "black knight");
  assert.equal(await tab.page.locator(".last").count(), 2);
  await tab.shows("#announcer", /Black Nc7: knight b9 to c7/);
  await tab.drag("a4", "a7");
  await tab.holds("a4", "white pawn");
});

pageScenario(
  "the king castles by its own move, and a pawn chooses what it becomes",
  async ({ open }) => {
    const tab = await open();
    await tab.newGame({ fen: SPECIAL_MOVES });
    await tab.drag("f2", "i2");
    await tab.holds("h2", "white rook");
    await tab.press("Take back");
    await tab.click("f2", "a2");
    await tab.hasMoves("O-O-O");
    await tab.press("Take back");
    await tab.click("d9", "d10");
    assert.equal(await tab.page.locator(".promotion button").count(), 7);
    await tab.page.keyboard.press("Escape");
    await tab.holds("d9", "white pawn");
    await tab.click("d9", "d10");
    await tab.page.locator(".promotion").waitFor();
    await tab.page.evaluate(() => (location.hash = "games"));
    await tab.shows("h1", "Games");
    await tab.go("Play");
    assert.equal(await tab.page.locator(".promotion").count(), 0);
    await tab.drag("d9", "d10");
    await tab.press("Chancellor");
    await tab.hasMoves("d10=C+");
    await tab.holds("f10", "black king, in check");
  },
);

pageScenario("the first new game leaves the address and the focus alone", async ({ open }) => {
  const tab = await open();
  const address = tab.page.url();
  await tab.newGame({ game: "chess" });
  assert.equal(tab.page.url(), address);
  await tab.shows(":focus", "New game");
});

pageScenario("arrows are drawn and erased, and the board flips", async ({ open }) => {
  const tab = await open();
  const { page } = tab;
  await tab.square("d2").hover();
  await page.mouse.down({ button: "right" });
  await tab.square("e5").hover();
  await page.mouse.up({ button: "right" });
  assert.equal(await page.locator('[data-arrow="d2-e5"]').count(), 1);
  await tab.square("f6").click();
  assert.equal(await page.locator("[data-arrow]").count(), 0);
  await tab.shows(".rank", "10 9 8 7 6 5 4 3 2 1");
  await page.keyboard.press("f");
  await tab.shows(".file", "j i h g f e d c b a");
});

/** Shows a board of its own, as `board`, with a pawn of each side about to promote. */
async function loneBoard(open) {
  const tab = await open("learn");
  await tab.holds("d4", "white unicorn");
  await tab.page.evaluate(async () => {
    const { Board } = await import("./board/board.js");
    window.told = [];
    window.board = new Board("Board", ({ san }) => window.told.push(san));
    window.board.element.style.width = "400px";
    document.querySelector("main").replaceChildren(window.board.element);
  });
  const call = (method, ...values) =>
    tab.page.evaluate(([method, values]) => window.board[method](...values), [method, values]);
  await call("show", { board: PAWNS });
  return { tab, call, told: () => tab.page.evaluate(() => window.told) };
}

const PAWNS = "K...." + "...p." + "....." + ".P..." + "....k";
const PAWNS_LATER = "K...." + "...p." + "....." + ".P..k" + ".....";
const PROMOTIONS = [..."QN"].map((promotion) => ({
  from: "b4",
  to: "b5",
  promotion,
  san: `b5=${promotion}`,
}));

async function sketch(tab, from, to, ...keys) {
  const { keyboard, mouse } = tab.page;
  await tab.square(from).hover();
  for (const key of keys) await keyboard.down(key);
  await mouse.down({ button: "right" });
  await tab.square(to).hover();
  await mouse.up({ button: "right" });
  for (const key of keys) await keyboard.up(key);
}

pageScenario(
  "stored arrows outlast clicks and positions, and each change is told",
  async ({ open }) => {
    const { tab, call, told } = await loneBoard(open);
    const ring = { from: "a1", to: "a1", color: "yellow" };
    await tab.page.evaluate((ring) => {
      window.board.arrows.keep([ring]);
      window.board.arrows.onDraw = (arrows) => (window.told = arrows);
    }, ring);
    await tab.square("c3").click();
    await call("show", { board: PAWNS_LATER });
    await sketch(tab, "a2", "c2");
    await sketch(tab, "a3", "c3", "Control");
    await sketch(tab, "a4", "c4", "Alt");
    await sketch(tab, "a5", "c5", "Control", "Alt");
    const drawn = ["green", "red", "blue", "yellow"].map((color, place) => ({
      from: `a${place + 2}`,
      to: `c${place + 2}`,
      color,
    }));
    assert.deepEqual(await told(), [ring, ...drawn]);
    await sketch(tab, "a1", "a1", "Shift", "Alt");
    assert.deepEqual(await told(), drawn);
    const colours = await tab.page
      .locator("[data-arrow]")
      .evaluateAll((arrows) => arrows.map((arrow) => getComputedStyle(arrow).fill));
    assert.deepEqual(colours, [
      "rgb(23, 120, 42)",
      "rgb(179, 32, 26)",
      "rgb(23, 79, 156)",
      "rgb(224, 138, 0)",
    ]);
  },
);

pageScenario("a premoved promotion asks for its piece", async ({ open }) => {
  const { tab, call, told } = await loneBoard(open);
  const premove = async (waiting, from, to) => {
    await call("show", { board: PAWNS }, { waiting, promotions: "QUN" });
    await tab.square(from).click();
    await tab.square(to).click();
  };
  await premove("white", "a1", "a2");
  assert.deepEqual(await call("takePremove"), { from: "a1", to: "a2", promotion: null });
  await premove("white", "b4", "b5");
  await tab.press("Unicorn");
  assert.deepEqual(await call("takePremove"), { from: "b4", to: "b5", promotion: "U" });
  await premove("black", "d2", "d1");
  await tab.press("Knight");
  assert.deepEqual(await call("takePremove"), { from: "d2", to: "d1", promotion: "N" });
  await premove("white", "b4", "b5");
  await tab.page.keyboard.press("Escape");
  assert.equal(await call("takePremove"), null);

  // The reply comes while the person is still choosing.
  await premove("white", "b4", "b5");
  await call("show", { board: PAWNS_LATER }, { legal: PROMOTIONS });
  assert.equal(await tab.page.locator(".promotion button").count(), 2);
  await tab.press("Knight");
  assert.deepEqual(await told(), ["b5=N"]);
});

pageScenario("the promotion chooser ends with its position or game", async ({ open }) => {
  const { tab, call, told } = await loneBoard(open);
  const legal = PROMOTIONS;
  const choosers = () =>
    tab.page.evaluate(() => window.board.element.querySelectorAll(".promotion").length);
  const endings = {
    "another position": () => call("show", { board: PAWNS_LATER }, { legal }),
    "the game's end": () => call("show", { board: PAWNS }),
    "a flip": () => call("show", { board: PAWNS }, { legal, isFlipped: true }),
    "a click outside": () => tab.page.mouse.click(900, 600),
    dismissal: () => call("dismiss"),
  };
  for (const [ending, end] of Object.entries(endings)) {
    await call("show", { board: PAWNS }, { legal });
    await tab.click("b4", "b5");
    await call("show", { board: PAWNS }, { legal });
    assert.equal(await choosers(), 1, ending);
    await end();
    await eventually(async () => [ending, await choosers()], [ending, 0]);
  }
  assert.deepEqual(await told(), []);
});

pageScenario("dismissal drops the premove, the selection and the drag", async ({ open }) => {
  const { tab, call } = await loneBoard(open);
  const { page } = tab;
  await call("show", { board: PAWNS }, { waiting: "white" });
  await tab.square("a1").click();
  await tab.square("a2").click();
  assert.equal(await page.locator(".premove").count(), 2);
  await call("dismiss");
  assert.equal(await page.locator(".premove").count(), 0);
  await tab.square("a1").hover();
  await page.mouse.down();
  await tab.square("b2").hover();
  assert.equal(await page.locator(".selected, .dragged").count(), 2);
  await call("dismiss");
  assert.equal(await page.locator(".selected, .dragged").count(), 0);
  await page.mouse.up();
  assert.equal(await call("takePremove"), null);
});

pageScenario("the keyboard keeps its square when the board flips", async ({ open }) => {
  const tab = await open("analyse");
  await tab.holds("a3", "white pawn");
  await tab.square("a1").focus();
  for (const key of ["ArrowUp", "ArrowUp", "f"]) await tab.page.keyboard.press(key);
  await tab.shows(".file", "j i h g f e d c b a");
  const stops = tab.page.locator('.square[tabindex="0"]');
  assert.equal(await stops.getAttribute("data-square"), "a3");
  for (const key of ["Enter", "ArrowDown", "Enter"]) await tab.page.keyboard.press(key);
  await tab.hasMoves("a4");
});

pageScenario("the piece of a Cheversi hint moves by two clicks", async ({ open }) => {
  const tab = await open("cheversi");
  await tab.page.locator(".tray button").first().waitFor();
  await tab.press("Hint");
  const ring = await tab.page.locator("[data-arrow]").getAttribute("data-arrow");
  const [square] = ring.split("-");
  const spare = tab.page.locator('.tray [aria-pressed="true"]');
  const piece = await spare.getAttribute("aria-label");
  await spare.click();
  await tab.square(square).click();
  await eventually(() => tab.square(square).getAttribute("aria-label"), new RegExp(piece));
});

pageScenario(
  "a phone plays by touch, and no screen is wider than it",
  async ({ open }) => {
    const tab = await open();
    await tab.newGame({ fen: SPECIAL_MOVES });
    await tab.square("d9").tap();
    await tab.square("d10").tap();
    await tab.page.getByRole("button", { name: "Unicorn" }).tap();
    await tab.hasMoves("d10=U");
    for (const screen of ["Analyse", "Review", "Cheversi", "Games", "Learn", "Play"]) {
      await tab.go(screen);
      await tab.page.locator("main .piece").first().waitFor();
      assert.equal(
        await tab.page.evaluate(() => document.documentElement.scrollWidth),
        375,
        screen,
      );
    }
  },
  PHONE,
);

pageScenario(
  "the theme follows the system until it is chosen, and then stays",
  async ({ open }) => {
    const tab = await open();
    const isDark = (page) =>
      page.evaluate(() => parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128);
    assert(await isDark(tab.page));
    await tab.press("Settings");
    await tab.page.getByRole("radio", { name: "Light" }).check();
    assert(!(await isDark(tab.page)));
    await eventually(async () => isDark((await open("learn")).page), false);
  },
  { colorScheme: "dark" },
);
