import assert from "node:assert/strict";
import { inAnotherProfile, pageScenario, scenario } from "../suite.js";

const version = (tab, name) => tab.page.getByRole("radio", { name, exact: true }).check();

pageScenario(
  "Cheversi II counts as pieces are dropped, and survives a reload",
  async ({ open }) => {
    const tab = await open("cheversi");
    await tab.shows(".tally strong", "0 169");
    await tab.drag("@Q", "d4");
    await tab.shows(".tally strong", "27 169");
    await tab.press("black knight");
    await tab.square("b3").click();
    await tab.holds("a1", "2");
    await tab.page.reload();
    await tab.shows(".tally strong", "32 169");
    await tab.press("Undo");
    await tab.shows(".tally strong", "27 169");
    await tab.type("Kd4");
    await tab.shows(".move-entry .problem", /d4 is occupied/);
  },
);

pageScenario("Cheversi I deals a board that its solution wins", async ({ open }) => {
  const tab = await open("cheversi");
  await version(tab, "I");
  await tab.press("Lift White");
  await tab.shows(".status", /8 to place/);
  await tab.press("Restart");
  await tab.shows(".status", /Choose the colour/);
  await tab.press("Solution");
  await tab.press("Play it");
  await tab.shows(".status", /You win/);
});

scenario("Cheversi III hints, and climbs the ladder", async ({ open }) => {
  const tab = await open("cheversi");
  await version(tab, "III");
  await tab.shows(".tally strong", "112 112");
  const idle = await open("cheversi");
  await idle.shows(".tally strong", "112 112");
  await tab.drag("a8", "b8");
  await tab.holds("b8", "white rook, moved");
  await tab.press("Undo");
  await tab.shows(".status", /16 to go/);
  await tab.press("Hint");
  await tab.shows(".status", /Hint: \w{4}\. It leads to 112/);
  assert.equal(await tab.page.locator("[data-arrow]").count(), 1);
  await tab.press("Solution");
  await tab.press("Play it");
  await tab.press("Next rung");
  await tab.shows(".tally strong", "112 113");
  await tab.page.close();
  await idle.shows(".tally strong", "112 113");
  await idle.field("Rung").selectOption("0");
  await idle.shows(".tally strong", "112 112");
  await idle.reload();
  await idle.field("Rung").selectOption("1");
  await idle.shows(".tally strong", "112 113");
});

scenario("Restart and a new deal can be undone, also after a reload", async ({ open }) => {
  const tab = await open("cheversi");
  await tab.drag("@Q", "d4");
  await tab.shows(".tally strong", "27 169");
  await tab.press("Solution");
  await tab.page.getByRole("button", { name: "Back to my board" }).dblclick();
  await tab.shows(".tally strong", "27 169");
  await tab.press("Restart");
  await tab.shows(".tally strong", "0 169");
  await tab.reload();
  await tab.press("Undo");
  await tab.shows(".tally strong", "27 169");

  await version(tab, "I");
  await tab.press("Lift White");
  await tab.shows(".status", /8 to place/);
  const tally = await tab.page.locator(".tally").textContent();
  await tab.field("Deal").selectOption("hard");
  await tab.shows(".status", /Choose the colour/);
  await tab.press("Undo");
  await tab.shows(".status", /8 to place/);
  await tab.shows(".tally", tally);
});

pageScenario("Cheversi I deals under every count", async ({ open }) => {
  const tab = await open("cheversi");
  await version(tab, "I");
  await tab.press("Lift White");
  await tab.shows(".status", /8 to place/);
  await tab.field("What scores").selectOption("squares");
  await tab.shows(".status", /Choose the colour/);
  await tab.shows("aside .note", /deals are random/);
  await tab.reload();
  await tab.shows(".status", /Choose the colour/);
});

pageScenario("Cheversi III warns of a trapped piece", async ({ open }) => {
  const tab = await open("cheversi");
  await version(tab, "III");
  await tab.shows(".status", /16 to go/);
  for (const move of ["a1a5", "a8d8", "e5d6", "d5c5"]) await tab.type(move);
  await tab.shows(".status", /12 to go\. Warning: the knight on b7 can no longer move\./);
});

/** As `twofold cheversi deal --seed 20270104` gives it. */
const DEAL_OF_THE_DAY = "B1N5/4q1N1/3bRr1K/2r1Rn2/4k3/2n3BQ/8/5b2";

async function linkOf(tab) {
  await tab.press("Share a deal");
  const link = await tab.field("Link to this deal").inputValue();
  await tab.press("Close");
  return link.slice(link.indexOf("#") + 1);
}

scenario(
  "both hosts deal alike each day, and a link passes a deal on",
  async ({ open, context }) => {
    await context.clock.setFixedTime(new Date(2027, 0, 4, 12));
    const tab = await open("cheversi");
    await tab.press("Today's deal");
    await tab.shows(".status", /The deal of 2027-01-04/);
    const link = await linkOf(tab);
    assert.equal(link, `cheversi/1/attacks/${DEAL_OF_THE_DAY}`);
    await tab.press("Lift White");
    await tab.press("Today's deal");
    await tab.shows(".status", /8 to place/);
    await inAnotherProfile(async ({ open }) => {
      const friend = await open(link);
      await friend.shows(".status", /Choose the colour/);
      assert.equal(await linkOf(friend), link);
      await friend.press("Share a deal");
      await friend.field("A friend's link").fill(link.replace("K", "1"));
      await friend.press("Open");
      await friend.shows("dialog .problem", /this is no deal/);
      await friend.field("A friend's link").fill(link.slice(0, -20));
      await friend.press("Open");
      await friend.shows("dialog .problem", /cut short/);
    });
  },
);

pageScenario("a best counts only if it had no help", async ({ open }) => {
  const tab = await open("cheversi");
  await tab.press("Today's deal");
  await tab.shows(".status", /Choose the colour/);
  await tab.press("Solution");
  await tab.shows(".status", /^Solution/);
  const [, moves] = (await tab.page.locator(".status").textContent()).match(/: (.*?)\./);
  await tab.press("Play it");
  await tab.shows(".status", /You win/);
  await tab.shows("aside", /Your bestsFinish a board/);
  await tab.press("Restart");
  await tab.shows(".status", /Choose the colour/);
  await tab.reload();
  await tab.press("Undo");
  await tab.shows(".status", /You win/);
  await tab.press("Undo");
  await tab.shows(".status", /1 to place/);
  const [lift, ...placings] = moves.split(" ");
  await tab.type(placings.at(-1));
  await tab.shows(".status", /You win/);
  await tab.shows("aside", /Your bestsFinish a board/);
  await tab.press("Restart");
  await tab.shows(".status", /Choose the colour/);
  for (const move of [lift, ...placings.reverse()]) await tab.type(move);
  await tab.shows(".status", /You win/);
  await tab.saved();
  await tab.reload();
  await tab.shows(".record", /This deal\d+Deals won1Widest margin\+\d+Days in a row1/);
});
