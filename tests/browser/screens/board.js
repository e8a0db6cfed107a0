import assert from "node:assert/strict";
import { PHONE, scenario } from "../suite.js";
import { eventually } from "../tab.js";

const SPECIAL_MOVES = "r4k4/3P6/10/10/10/10/10/10/R4K3R/10 w KQ - 0 1";

scenario("pieces move by click, drag, keyboard and typing", async ({ open }) => {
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

scenario(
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
    await tab.drag("d9", "d10");
    await tab.press("Chancellor");
    await tab.hasMoves("d10=C+");
    await tab.holds("f10", "black king, in check");
  },
);

scenario("arrows are drawn and erased, and the board flips", async ({ open }) => {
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

scenario(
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

scenario(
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
