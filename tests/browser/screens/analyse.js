import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pageScenario, scenario } from "../suite.js";
import { eventually } from "../tab.js";

const TSC_SAMPLE = new URL(
  "../../../rules/tests/data/tsc-sample-as-published.txt",
  import.meta.url,
);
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

pageScenario("variations and comments are made, promoted, deleted and kept", async ({ open }) => {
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

pageScenario("bad PGN and FEN get cause and place, and the board stays", async ({ open }) => {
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
  await tab.page.getByRole("button", { name: "Open it with German piece letters" }).waitFor();
  await tab.page.getByText("If it is not read right").click();
  await tab.field("Language (--piece-letters)").selectOption("de");
  await tab.press("Open");
  await tab.hasMoves("Nf3 Nf6");
});

pageScenario(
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

pageScenario("the inventors' maps lie over the board", async ({ open }) => {
  const tab = await open("analyse");
  await tab.field("Overlay").selectOption("protection");
  await tab.shows(".numbered .mark", "2 1 1 4 3 3 4 1 1 2 2 1 1 4 3 3 4 1 1 2");
  await tab.field("Overlay").selectOption("influence");
  await tab.holds("a1", "92");
  await tab.holds("e5", "145");
});

pageScenario(
  "bare moves are read as the game on the board, or a note says not",
  async ({ open }) => {
    const tab = await open("analyse");
    await tab.field("Engine").uncheck();
    await tab.load("1. e4 e6 2. d4");
    await tab.hasMoves("e4 e6 d4");
    await tab.shows("aside h2", "Symchess");
    await tab.paste(readFileSync(TSC_SAMPLE, "utf8"));
    await tab.shows("dialog .problem", /^(?!.*--).*is not a legal move/);
    await tab.press("Open it as Total Symmetry Chess, start 16");
    await tab.hasMoves(/^e4 b6 d4 g6 .* Rxa1$/);
    await tab.load("1. e4 b6 2. d4 g6");
    await tab.hasMoves("e4 b6 d4 g6");
    await tab.shows("aside .card", /^Total Symmetry ChessStart 16/);
    await tab.load("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. O-O");
    await tab.shows("aside h2", "Chess");
    await tab.shows(".toast", /do not fit tsc.*read as chess/);
  },
);

scenario("a file's list and its changed games outlive a reload", async ({ open }) => {
  const tab = await open("analyse");
  await tab.field("Engine").uncheck();
  const games = [1, 2, 3, 4, 5, 6].map((number) => `[White "P${number}"]\n\n1. e4 *\n\n`);
  await tab.upload("six.pgn", Buffer.from(games.join("")));
  const choose = async (number) => {
    await tab.page
      .locator(".game-rows button")
      .nth(number - 1)
      .click();
    await tab.shows("aside h2", `P${number} – Black`);
    await tab.page.locator("dialog").waitFor({ state: "detached" });
  };
  await choose(2);
  await tab.field("Comment").fill("two");
  await tab.press("Game 2 of 6");
  await choose(5);
  await tab.field("Comment").fill("five");
  await tab.reload();
  await tab.press("Game 5 of 6");
  await choose(2);
  await tab.shows(".moves .comment", "two");
  await tab.press("Game 2 of 6");
  assert.deepEqual((await tab.download("Download all, with your changes")).match(/\{\w+\}/g), [
    "{two}",
    "{five}",
  ]);
  await tab.press("Close");
  await tab.go("Games");
  await tab.shows("article h3", "P5 – Black P2 – Black 6 games");
  await tab.go("Analyse");
  await tab.upload(
    "suite.epd",
    Buffer.from('4k3/8/8/8/8/8/8/R3K3 b - - id "WAC.001";\n4k3/8/8/8/8/8/8/Q3K3 w - -'),
  );
  await tab.shows(
    ".game-rows button",
    "1WAC.001Chess · Black to move 2PositionChess · White to move",
  );
});

pageScenario("PGN is handed out with the board's own ranks if that is chosen", async ({ open }) => {
  const tab = await open("analyse");
  await tab.play("f5");
  await tab.press("Share");
  assert.match(await tab.download("Download PGN"), /1\. f4 \*/);
  await tab.page.getByRole("radio", { name: "1 to 10, as shown" }).check();
  await eventually(() => tab.field("PGN").inputValue(), /\[FirstRank "1"\][^]*1\. f5 \*/);
  await tab.press("Close");
  await tab.go("Games");
  assert.match(await tab.download("Download"), /1\. f5 \*/);
});
