import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BINARY } from "../harness.js";
import { pageScenario, scenario } from "../suite.js";

const game = (white, black, moves) =>
  `[WhiteType "${white}"]\n[BlackType "${black}"]\n\n${moves}\n\n`;

const GAMES =
  game("human", "program", "1. e4 e5 1-0") +
  game("human", "program", "1. e4 c5 0-1") +
  game("program", "human", "1. d4 d5 1/2-1/2");

const rows = (tab, expected) => tab.shows(".explored button > :not(.chances, :empty)", expected);

function bookOf(games) {
  const folder = mkdtempSync(join(tmpdir(), "twofold-"));
  execFileSync(BINARY, ["book", "build", "-", "-o", join(folder, "book")], {
    input: games,
    stdio: "pipe",
  });
  const buffer = readFileSync(join(folder, "book"));
  rmSync(folder, { recursive: true });
  return buffer;
}

pageScenario("the explorer gives the theory's scores and results", async ({ open }) => {
  const tab = await open("opening/tsc-16");
  await tab.shows(".theory", /1\./);
  await tab.press("Analyse");
  await rows(tab, /^\w+ [-+]?0\.\d\d \d+% \d+ /);
  await tab.play("e4 b6");
  await rows(tab, /^\w+ [-+]?0\.\d\d \d+%/);
  await tab.page.getByRole("link", { name: "About this start" }).click();
  await tab.shows("aside h2", /^Start 16/);
});

scenario("the explorer counts the person's games, by side", async ({ open }) => {
  const tab = await open("analyse");
  await tab.field("Engine").uncheck();
  await tab.upload("club.pgn", Buffer.from(GAMES));
  await tab.page.locator(".game-rows > button").first().click();
  await tab.hasMoves("e4 e5");
  await tab.field("Explore").selectOption("games");
  await rows(tab, "e4 67% 2 d4 33% 1");
  await tab.field("Explore").selectOption("white");
  await rows(tab, "e4 100% 2");
  await tab.page.locator(".explored button").click();
  await rows(tab, /^(e5 50% 1 c5|c5 50% 1 e5) 50% 1$/);
  await tab.field("Explore").selectOption("black");
  await tab.shows(".explored", /None of these games/);
});

scenario("the person's own book is kept, and a bad file does not replace it", async ({ open }) => {
  const tab = await open("analyse");
  const give = (name, buffer) =>
    tab.field("Book to open").setInputFiles({ name, mimeType: "text/plain", buffer });
  await tab.field("Engine").uncheck();
  await tab.field("Explore").selectOption("book");
  await give("mine.bin", bookOf(GAMES));
  await tab.shows(".explored", /is for the 8x8 games.*not symchess/);
  await tab.load("1. d4 Nf6 2. c4 Nc6");
  await rows(tab, "e4 67% 2 d4 33% 1");
  await give("games.pgn", Buffer.from(GAMES));
  await tab.shows(".toast.problem", /no Twofold book/);
  await tab.saved();
  await tab.reload();
  await tab.shows(".explorer .row", /mine\.bin/);
  await rows(tab, "e4 67% 2 d4 33% 1");
});
