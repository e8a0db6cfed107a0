import assert from "node:assert/strict";
import { scenario } from "../suite.js";
import { eventually } from "../tab.js";

const MARKUP = '<img src=x onerror="document.title=1">';

scenario("the engine's lines can be clicked, and it shows a threat", async ({ open }) => {
  const tab = await open("analyse");
  await tab.shows(".knowledge", /Opening book/);
  await tab.shows(".engine .line b", /^(\S+ ){2}\S+$/);
  await tab.load('[Variant "symchess"] 1. g5 f7 2. Kg3 Qg7 3. Qf2 *');
  await tab.press("Last move");
  await tab.shows(".score", "#-1");
  await tab.shows(".chances", /Black 100%/);
  assert.equal(await tab.page.getByRole("meter").getAttribute("aria-valuenow"), "0");
  await tab.page.locator(".engine .line .move").first().click();
  await tab.shows(".engine .reading", "Black mates");

  await tab.load("1. e4 e5 2. Bc4 Nc6 3. Qh5 *");
  await tab.press("Last move");
  await tab.press("Show the threat");
  await tab.shows(".engine .line:first-child", /^#1.*Qxf7#$/);
  assert.equal(await tab.page.locator('.red[data-arrow="h5-f7"]').count(), 1);
});

scenario("variations and comments are made, promoted, deleted and kept", async ({ open }) => {
  const tab = await open("analyse");
  await tab.field("Engine").uncheck();
  await tab.play("e5 e6");
  await tab.press("Previous move");
  await tab.click("f8", "f6");
  await tab.shows(".variation", "1...f6");
  await tab.field("Comment").fill(MARKUP);
  await tab.shows(".variation .comment", MARKUP);
  await tab.press("Interesting");
  await tab.press("Promote");
  await tab.shows(".variation", "1...e6");
  await tab.page.reload();
  await tab.hasMoves("e5 f6!? 1...e6");
  await tab.page.locator(".variation .move").click();
  await tab.press("Delete");
  await tab.hasMoves("e5 f6!?");
  await tab.press("Share");
  assert(
    (await tab.download("Download PGN")).replaceAll("\n", " ").includes(`1. e4 f5!? {${MARKUP}} *`),
  );
  await tab.press("Close");
  await tab.load("1. d4 *");
  await tab.shows(".toast", /earlier analysis is kept/);
});

scenario("bad PGN and FEN get cause and place, and the board stays", async ({ open }) => {
  const tab = await open("analyse");
  await tab.field("Engine").uncheck();
  await tab.play("e5");
  for (const [text, problem] of [
    ['[Event "x"]\n\n1. e4 e5\n2. Ke3 *', /line 4: move 2\. Ke3 is not a legal move/],
    ["1. g5 f7 2. Kg3 Qg7 3. Qa9", /move 3\. Qa9 is not a legal move.*symchess/],
    ["4k3/8/8/8/8/8/7/4K3 w - - 0 1", /rank 2 of the FEN/],
    ["", /no game or position/],
  ]) {
    await tab.paste(text);
    await tab.shows("dialog .problem", problem);
    await tab.press("Close");
    await tab.hasMoves("e5");
  }
  await tab.paste("1. Sf3 Sf6 *");
  await tab.shows("dialog .problem", /--piece-letters de/);
  await tab.page.getByText("If it is not read right").click();
  await tab.field("Language (--piece-letters)").selectOption("de");
  await tab.press("Open");
  await tab.hasMoves("Nf3 Nf6");
});

scenario(
  "one of a file's thousand games is chosen, changed and saved with the rest",
  async ({ open }) => {
    const tab = await open("analyse");
    await tab.field("Engine").uncheck();
    const games = Array.from(
      { length: 1000 },
      (_, number) => `[White "Réti ${number}"]\r\n\r\n1. Nf3 d5 *\r\n\r\n`,
    );
    games[1] = '[White "?"]\r\n\r\n1. Nf4 *\r\n\r\n';
    games[2] = `[White "${MARKUP.replaceAll('"', "'")}"]\r\n\r\n1. c4 *\r\n\r\n`;
    await tab.upload("club.pgn", Buffer.from(`\ufeff${games.join("")}`, "utf16le"));
    await tab.shows("dialog h2", "club.pgn: 1,000 games");
    await tab.shows(".game-rows", /line 7: move 1\. Nf4.*<img src=x/);
    await tab.field("Search").fill("réti 987");
    await tab.page.locator(".game-rows button").click();
    await tab.shows("aside h2", "Réti 987 – Black");
    await tab.play("e4");
    await tab.press("Game 988 of 1,000");
    const saved = await tab.download("Download all, with your changes");
    assert.equal(saved.match(/\[Event /g).length, 999);
    assert.equal(saved.match(/1\. Nf3 \(1\. e4\) 1\.\.\. d5/g).length, 1);
  },
);

scenario("the inventors' maps lie over the board", async ({ open }) => {
  const tab = await open("analyse");
  await tab.field("Overlay").selectOption("protection");
  await tab.shows(".numbered .mark", "2 1 1 4 3 3 4 1 1 2 2 1 1 4 3 3 4 1 1 2");
  await tab.field("Overlay").selectOption("influence");
  await tab.holds("a1", "92");
  await tab.holds("e5", "145");
});

scenario("the editor explains what is illegal, and leads to analysis", async ({ open }) => {
  const tab = await open("analyse");
  await tab.press("Editor");
  await tab.shows(".panel .note", /legal/);
  await tab.press("Clear");
  await tab.shows(".panel .problem", /White has 0 kings/);
  await tab.drag("@K", "a1");
  await tab.drag("@k", "j10");
  await tab.press("white chancellor");
  await tab.square("j5").click();
  await tab.shows(".panel .problem", /Black's king is in check, but it is the other side's move/);
  assert(await tab.page.getByRole("button", { name: "Analyse" }).isDisabled());
  await tab.page.getByRole("radio", { name: "Black" }).check();
  await tab.shows(".panel .note", /legal.*dropped the impossible castling right/);
  await tab.press("Analyse");
  await tab.shows("h1", "Analyse");
  await eventually(() => tab.field("FEN").inputValue(), "9k/10/10/10/10/9C/10/10/10/K9 b - - 0 1");
});
