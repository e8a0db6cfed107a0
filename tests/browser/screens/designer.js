import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inAnotherProfile, scenario } from "../suite.js";

const leap = (tab, piece, name) =>
  tab.page
    .getByRole("group", { name: `${piece}'s leap` })
    .getByRole("button", { name, exact: true })
    .click();

const openFile = (tab, text) =>
  tab
    .field("Variant file")
    .setInputFiles({ name: "mine.ini", mimeType: "text/plain", buffer: Buffer.from(text) });

scenario(
  "a game is designed, kept, played, and opened by someone without its file",
  async ({ open }) => {
    const tab = await open("editor");
    await tab.press("Design a game");
    await tab.shows("h1", "Designer");
    await tab.shows(".conditions b", "Met Met Met Met");
    await tab.drag("@F", "a1");
    await tab.holds("a10", "black fil");
    await tab.shows(".conditions .problem", /symmetric: White's wings differ/);
    await leap(tab, "Unicorn", "3 across and 1 up");
    await tab.shows(".under .problem", "The Unicorn needs a square to leap to.");
    await leap(tab, "Unicorn", "3 across and 2 up");
    await tab.press("Fil");
    await tab.field("Black castles right to").selectOption("h-file");
    await tab.field("Name").fill("symchess");
    await tab.shows(".under .problem", /name of a built-in game/);
    await tab.field("Name").fill("zebras");
    await tab.reload();
    const file = await tab.download("Download");
    assert.match(
      file,
      /^\[zebras:chess\][^]*u:Z\n[^]*Types = qcanrbuf\n[^]*KingsideFileBlack = h\n/,
    );
    await tab.press("Play");
    await tab.page.getByRole("radio", { name: "Two people" }).check();
    await tab.press("Start the game");
    await tab.shows("h1", "Play");
    await tab.play("Ub5");
    await tab.go("Games");
    const pgn = await tab.download("Download");

    await inAnotherProfile(async ({ open }) => {
      const other = await open("analyse");
      await other.field("Engine").uncheck();
      await other.load(pgn);
      await other.hasMoves("Ub5");
      await other.page.keyboard.press("End");
      await other.holds("b5", "white unicorn");
      await other.play("Ub6");
    });
  },
);

scenario(
  "a variant file's games can be chosen and examined, and its faults are named",
  async ({ open }) => {
    const tab = await open("designer");
    const zebras = readFileSync(new URL("../../data/variants/zebras.ini", import.meta.url));
    const mated = "[mated:chess]\nstartFen = k7/8/1K6/8/8/8/8/7R w - - 0 1";
    await openFile(tab, `${mated}\n[bombs:chess]\nblastOnCapture = true\n${zebras}`);
    await tab.shows(
      "dialog",
      /2 games of mine.ini.*line 4: bombs cannot be played: blastOnCapture/,
    );
    await tab.press("Close");
    await tab.holds("h1", "white rook");
    await tab.press("Examine");
    await tab.shows(".examination", /Unfair, in White's favour.*1\. Rh8# \(none is shorter\)/);
    assert.match(await tab.download("Download"), /An examination of mated/);
    await tab.press("Close");
    await tab.press("Delete");
    await tab.go("Play");
    await tab.press("New game");
    await tab.shows("dialog select", /Chess960zebras/);
  },
);
