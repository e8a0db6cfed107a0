import assert from "node:assert/strict";
import { pageScenario } from "../suite.js";
import { eventually } from "../tab.js";

const hasFen = (tab, fen) => eventually(() => tab.field("FEN").inputValue(), fen);

async function editing(open) {
  const tab = await open("analyse");
  await tab.field("Engine").uncheck();
  await tab.press("Editor");
  await tab.shows(".panel .note", /legal/);
  return tab;
}

pageScenario("the editor explains what is illegal, and leads to analysis", async ({ open }) => {
  const tab = await editing(open);
  await tab.press("Clear");
  await tab.shows(".panel .problem", /White has 0 kings/);
  await tab.drag("@K", "a1");
  await tab.drag("@k", "j10");
  await tab.press("white chancellor");
  await tab.square("j5").click();
  await tab.shows(".panel .problem", /Black's king is in check, but it is the other side's move/);
  assert(await tab.page.getByRole("button", { name: "Analyse" }).isDisabled());
  await tab.page.getByRole("radio", { name: "Black" }).check();
  await tab.shows(".panel .note", "This position is legal.");
  await tab.press("Analyse");
  await tab.shows("h1", "Analyse");
  await hasFen(tab, "9k/10/10/10/10/9C/10/10/10/K9 b - - 0 1");
});

pageScenario(
  "the editor's position outlives a reload, a visit elsewhere and Clear",
  async ({ open }) => {
    const tab = await editing(open);
    await tab.field("Game").selectOption("chess");
    await hasFen(tab, /^rnbqkbnr/);
    await tab.field("FEN").fill("4k3/8/8/3pP3/8/8/8/4K2R w K d6 0 31");
    await tab.page.keyboard.press("Enter");
    await tab.holds("e5", "white pawn");
    await tab.drag("@N", "a1");
    await hasFen(tab, "4k3/8/8/3pP3/8/8/8/N3K2R w K d6 0 31");
    await tab.field("Game").selectOption("tsc");
    const built = "4k3/8/8/3pP3/8/8/8/N3K2R w - d6 0 31";
    await hasFen(tab, built);
    assert.equal(await tab.page.getByText("White O-O-O").count(), 0);
    await tab.reload();
    await hasFen(tab, built);
    await tab.go("Learn");
    await tab.go("Analyse");
    await tab.press("Editor");
    await tab.shows("h1", "Editor");
    await hasFen(tab, built);
    await tab.press("Clear");
    await hasFen(tab, "");
    await tab.press("Undo");
    await hasFen(tab, built);
  },
);

pageScenario(
  "a FEN that is typed counts without Enter, and a refused one alone",
  async ({ open }) => {
    const tab = await editing(open);
    await tab.field("FEN").fill("9k/10 w");
    await tab.page.getByRole("button", { name: "Analyse" }).click({ force: true });
    await tab.shows(".panel .problem", /ranks/);
    await tab.shows(".panel .note", "");
    await tab.shows("h1", "Editor");
    const fen = "9k/10/10/10/10/10/10/10/10/KR8 w - - 0 1";
    await tab.field("FEN").fill(fen);
    await tab.press("Analyse");
    await tab.shows("h1", "Analyse");
    await hasFen(tab, fen);
  },
);
