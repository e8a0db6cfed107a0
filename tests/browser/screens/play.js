import assert from "node:assert/strict";
import { SHORT_MATE, pageScenario, scenario } from "../suite.js";

scenario(
  "Twofold replies, hints, takes back, declines a draw and accepts a resignation",
  async ({ open }) => {
    const tab = await open();
    await tab.shows(".player.upper .name", "Twofold, level 3");
    await tab.drag("e3", "e5");
    await tab.hasMoves(/^e5 \S+$/);
    await tab.press("Hint");
    await tab.shows(".status", /\. Press Hint again for the move\.$/);
    assert.equal(await tab.page.locator("[data-arrow]").count(), 0);
    await tab.press("Hint");
    await tab.shows(".status", /^Hint: \S+$/);
    assert.equal(await tab.page.locator("[data-arrow]").count(), 1);
    await tab.press("Take back");
    await tab.hasMoves("");
    await tab.press("Offer draw");
    await tab.shows(".toast", /declines/);
    await tab.press("Resign");
    await tab.press("Resign");
    await tab.shows(".status", /Black wins.*White resigns/);
    await tab.press("Rematch");
    await tab.hasMoves(/^\S+$/);
    await tab.shows(".status", /You have Black/);
    await tab.shows(".file", "j i h g f e d c b a");
  },
);

pageScenario(
  "a move that is chosen while Twofold thinks is played in its turn",
  async ({ open }) => {
    const tab = await open();
    await tab.newGame({
      game: "chess",
      side: "Black",
      fen: "4k3/p6p/8/8/8/8/P6P/4K3 w - - 0 1",
      level: "20",
    });
    await tab.page.locator('[data-square="a7"]:is(.movable, .premovable)').click();
    await tab.square("a6").click();
    await tab.hasMoves(/^\S+ a6/);
  },
);

pageScenario("Twofold accepts a draw when it is losing", async ({ open }) => {
  const tab = await open();
  await tab.newGame({ game: "chess", side: "White", fen: "4k3/8/8/8/8/8/8/RQ2K3 w - - 0 1" });
  await tab.press("Offer draw");
  await tab.shows(".status", /Draw by agreement/);
  await tab.page.reload();
  await tab.shows(".status", /Draw by agreement/);
});

pageScenario("two people agree to a draw, or play to mate", async ({ open }) => {
  const tab = await open();
  await tab.newGame({});
  await tab.press("Offer draw");
  await tab.press("Accept");
  await tab.shows(".status", /Draw by agreement/);
  await tab.press("Rematch");
  await tab.shows(".status", "White to move.");
  await tab.play(SHORT_MATE);
  await tab.shows(".status", /Black wins.*Black mates: 0-1/);
  await tab.press("Previous move");
  await tab.holds("g7", "black queen");
  await tab.press("Analyse");
  await tab.shows("h1", "Analyse");
  await tab.hasMoves(SHORT_MATE);
});

pageScenario("a flag falls", async ({ open }) => {
  const tab = await open();
  await tab.newGame({ clock: "0.02+5" });
  await tab.shows(".clock", "0:01.2 0:01.2");
  await tab.click("e3", "e5");
  await tab.shows(".status", /White wins.*Black ran out of time/);
  await tab.shows(".clock", "0:00.0 0:06.2");
});

pageScenario(
  "a start is chosen by number or dice, and the Unicorn is changed",
  async ({ open }) => {
    const tab = await open();
    await tab.press("New game");
    await tab.field("Game").selectOption("tsc");
    await tab.shows("figcaption", /^Start \d+$/);
    await tab.page.getByRole("radio", { name: "Number" }).check();
    await tab.field("Position").selectOption("19");
    await tab.shows("figcaption", "Start 19");
    await tab.page.getByRole("radio", { name: "Dice" }).check();
    await tab.field("Throws for rooks, knights, bishops").fill("3 5 7");
    await tab.shows("dialog .problem", "a die shows 1 to 6, not 7");
    await tab.field("Throws for rooks, knights, bishops").fill("3 5 1");
    await tab.shows("figcaption", "Start 17");
    await tab.press("Start the game");
    await tab.holds("g1", "white king");

    await tab.press("New game");
    await tab.field("Game").selectOption("symchess");
    await tab.field("The Unicorn's leap").selectOption("Z");
    await tab.press("Start the game");
    await tab.shows(".legend", /Leaps as Z/);
    await tab.click("d2", "f5");
    await tab.hasMoves(/^Uf5 \S+$/);
  },
);

pageScenario(
  "a move that is typed or promoted ahead of its turn is played as it was meant",
  async ({ open }) => {
    const tab = await open();
    await tab.newGame({
      game: "chess",
      side: "Black",
      fen: "7K/7P/8/k7/8/8/pp6/8 w - - 0 1",
      level: "20",
    });
    await tab.page.locator('[data-square="a2"]:is(.movable, .premovable)').click();
    await tab.square("a1").click();
    await tab.press("Knight");
    await tab.hasMoves(/^\S+ a1=N/);
    await tab.type("b1=R");
    await tab.hasMoves(/^\S+ a1=N \S+ b1=R/);
    await tab.shows(".move-entry .problem", "");
  },
);

pageScenario("the time that a turn has taken stays taken", async ({ open, context }) => {
  await context.clock.install();
  const tab = await open();
  await tab.newGame({ game: "chess", clock: "5+0" });
  await tab.play("e4");
  await context.clock.fastForward(100_000);
  await tab.go("Games");
  await tab.press("Continue");
  await tab.shows("h1", "Play");
  await tab.shows(".upper .clock", /^[23]:[0-5]\d$/);
  await tab.reload();
  await tab.shows(".upper .clock", /^[23]:[0-5]\d$/);
  await tab.press("Resign");
  await tab.press("Resign");
  await tab.shows(".status", /Black resigns/);
  await tab.reload();
  await tab.shows(".clock", /^[23]:[0-5]\d 5:00$/);
});

pageScenario("a take-back can be undone, and a refusal ends with its game", async ({ open }) => {
  const tab = await open();
  await tab.newGame({ game: "chess" });
  await tab.play("e4");
  await tab.press("Take back");
  await tab.hasMoves("");
  assert.equal(await tab.page.locator(".board :focus").count(), 1);
  await tab.press("Undo");
  await tab.hasMoves("e4");
  await tab.type("Ke2");
  await tab.shows(".move-entry .problem", /Ke2/);
  await tab.newGame({});
  await tab.shows(".move-entry .problem", "");
  assert.equal(await tab.field("Type a move").inputValue(), "");
});
