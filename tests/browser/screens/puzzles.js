import assert from "node:assert/strict";
import { PHONE, SHORT_MATE, pageScenario, scenario, siteScenario } from "../suite.js";
import { eventually } from "../tab.js";

const DAY = 24 * 3_600_000;

const asks = (tab) => tab.shows(".verdict h3", /to move$/).then(() => tab.shows(".verdict", /\./));
const mode = (tab, name) => tab.page.getByRole("radio", { name }).check();

/** The rated puzzle on the board: its entry, its solution, and a move that is none. */
async function posed(tab, pool = "symchess") {
  await asks(tab);
  return tab.page.evaluate(async (pool) => {
    const { ask } = await import("./requests.js");
    const id = (await import("./store/journal.js")).recallInTab("puzzle");
    const { pgn } = await ask("pose", { pool, id });
    const { tree } = await ask("edit", { pgn, path: [], edit: { kind: "look" } });
    const { legal } = await ask("facts", { pgn, node: 1 });
    const moves = tree.nodes.slice(2).filter((_, ply) => ply % 2 === 0);
    const wrong = legal.find(({ san }) => san !== moves[0].san && !san.endsWith("#")).san;
    const entry = (await ask("puzzles", { pool })).find((puzzle) => puzzle.id === id);
    return { ...entry, moves: moves.map(({ san }) => san), first: moves[0].last, wrong };
  }, pool);
}

async function solve(tab, moves) {
  for (const move of moves) await tab.type(move);
  await tab.shows(".verdict h3", /^Solved/);
}

const rating = async (tab) => Number(await tab.page.locator(".rating strong").textContent());

scenario("a solved puzzle raises the rating, and a miss is explained", async ({ open }) => {
  const tab = await open("puzzles");
  await asks(tab);
  await tab.field("Theme").selectOption("fork");
  await tab.reload();
  const first = await posed(tab);
  assert(first.themes.includes("fork"));
  await solve(tab, first.moves);
  await tab.shows(".verdict", new RegExp(`^Solved!.*Rated ${first.rating} · .*Fork`));
  await tab.shows("aside", /1 of 1 puzzle solved/);
  const before = await rating(tab);
  assert(before > first.rating);

  await tab.press("Next puzzle");
  const second = await posed(tab);
  assert.notEqual(second.id, first.id);
  await tab.type(second.wrong);
  await tab.shows(".verdict", /is not it(Loses|Allows|Misses|Takes|Lets|After)/);
  assert(!(await tab.page.locator(".verdict").textContent()).includes(` ${second.moves[0]} `));
  await tab.shows(".verdict", /Your rating: \d+ \(−\d+\)/);
  await tab.press("Try again");
  await solve(tab, second.moves);
  await tab.shows(".verdict h3", "Solved in the end");
  await tab.press("Analyse");
  await tab.shows(".variation .move", new RegExp(second.wrong.replace("+", "")));
  await tab.saved();

  const later = await open("puzzles");
  await later.shows("aside", /1 of 2 puzzles solved/);
  assert((await rating(later)) < before);
});

pageScenario(
  "hints name the idea and then the piece, and a reload does not undo them",
  async ({ open }) => {
    const tab = await open("puzzles");
    await tab.field("Game").selectOption("tsc");
    await eventually(() => tab.page.locator("[data-square]").count(), 64);
    await tab.field("Theme").selectOption("mateIn2");
    await tab.reload();
    const { id, moves, first } = await posed(tab, "tsc");
    await tab.press("Hint");
    await tab.shows(".verdict", /You have a mate in 2/);
    await tab.press("Hint");
    await tab.page.locator(`[data-arrow="${first[0]}-${first[0]}"]`).waitFor();
    await tab.reload();
    assert.equal((await posed(tab, "tsc")).id, id);
    await tab.type("Zz9");
    await tab.shows(".move-entry .problem", /not a move/);
    await solve(tab, moves);
    await tab.shows(".verdict h3", "Solved, with help");
  },
  PHONE,
);

pageScenario("a band of ratings is kept to, and the solution can be shown", async ({ open }) => {
  const tab = await open("puzzles");
  await tab.field("Rating").selectOption("1600");
  await tab.reload();
  const { moves } = await posed(tab);
  await tab.press("Solution");
  await tab.shows(".verdict", /That is the solution.*Rated 1[67]\d\d/);
  await tab.shows(".line [aria-current]", new RegExp(moves.at(-1).replace("+", "")));
  await tab.shows("aside", /0 of 1 puzzle solved/);
});

scenario("the daily puzzle is the same all day, and counts once", async ({ open, context }) => {
  const daily = async () => {
    const tab = await open("puzzles");
    await mode(tab, "Daily");
    await tab.shows(".verdict", /Find the best move.*The puzzle of/);
    const squares = tab.page.locator("[data-square]");
    return [tab, await squares.evaluateAll((all) => all.map((square) => square.ariaLabel).join())];
  };
  await context.clock.setFixedTime(new Date(2027, 0, 4, 0, 30));
  const [morning, first] = await daily();
  await morning.press("Solution");
  await morning.shows("aside", /0 of 1 puzzle/);
  await morning.saved();
  await context.clock.setFixedTime(new Date(2027, 0, 4, 23, 30));
  const [evening, same] = await daily();
  assert.equal(same, first);
  await evening.shows(".verdict", /2027-01-04.*not rated/);
  await context.clock.setFixedTime(new Date(2027, 0, 5, 0, 30));
  assert.notEqual((await daily())[1], first);
});

pageScenario("a reviewed error returns at growing intervals", async ({ open, context }) => {
  const start = Date.now();
  const onDay = async (day, words) => {
    await context.clock.setFixedTime(start + day * DAY + 60_000);
    const tab = await open("puzzles/own");
    await tab.shows(".verdict", words);
    return tab;
  };
  const mend = async (tab, next) => {
    await solve(tab, ["Qxg5#"]);
    await tab.press("Next puzzle");
    await tab.shows(".verdict", next);
    await tab.saved();
  };
  const tab = await onDay(0, /No errors yet/);
  await tab.go("Analyse");
  await tab.field("Engine").uncheck();
  const moves = SHORT_MATE.replace("Qxg5#", "Qh7");
  await tab.load(`[Variant "symchess"] [WhiteType "program"] [BlackType "human"] ${moves} *`);
  await tab.go("Review");
  await tab.page.getByRole("link", { name: "Kept as your puzzles" }).click();
  await tab.shows(".verdict", /The game went Qh7/);
  await tab.type("Qh7");
  await tab.shows(".verdict", /Qh7 is the move of the game/);
  await mend(tab, /The game went Qh7/);
  await mend(tab, /Nothing is due.*tomorrow/);
  await mend(await onDay(1, /The game went Qh7/), /Nothing is due.*in 3 days/);
  await onDay(3, /Nothing is due/);
  const last = await onDay(4, /The game went Qh7/);
  await solve(last, ["Qxg5#"]);
  await last.press("Never again");
  await last.shows(".verdict", /No errors yet/);
});

pageScenario("the errors of a game with no own side are kept on request", async ({ open }) => {
  const tab = await open("analyse");
  await tab.field("Engine").uncheck();
  await tab.load(SHORT_MATE);
  await tab.go("Review");
  await tab.page.getByRole("button", { name: "Keep as my puzzles" }).first().click();
  await tab.page.locator(".toast").getByRole("button", { name: "Solve" }).click();
  await tab.shows(".verdict", /White to move.*The game went/);
});

siteScenario("puzzles are fetched when needed, and then work offline", async ({ open, server }) => {
  const sent = new Set();
  server.edit = (name, contents) => (sent.add(name), contents);
  const data = () => [...sent].filter((name) => /\.(puzzles|book)$/.test(name));
  const first = await open();
  assert.deepEqual(data(), []);
  await first.go("Puzzles");
  await asks(first);
  const isKept = async (name) => Boolean(await caches.match(name));
  for (const name of ["puzzles/symchess.puzzles", "networks/ten.tfn"])
    await eventually(() => first.page.evaluate(isKept, name), true);
  assert(!data().some((name) => name.includes("tsc")), data().join());
  await first.page.close();
  await server.close();
  const tab = await open("puzzles");
  await solve(tab, (await posed(tab)).moves);
  await tab.field("Game").selectOption("tsc");
  await tab.shows(".verdict", /puzzles cannot be fetched/);
});
