import assert from "node:assert/strict";
import { inAnotherProfile, siteScenario } from "../suite.js";

async function linkFrom(tab, button) {
  await tab.press(button);
  const link = await tab.field("Link for your opponent").inputValue();
  await tab.press("Close");
  return new URL(link).hash.slice(1);
}

const follow = (tab, link) => tab.page.evaluate((hash) => (location.hash = hash), link);

siteScenario("two people play by link, and a rewritten move is pointed out", ({ open, storage }) =>
  inAnotherProfile(async (friends) => {
    const white = await open();
    await white.newGame({ game: "chess" });
    await white.play("e4");
    const first = await linkFrom(white, "Share");
    const black = await friends.open(first);
    await black.hasMoves("e4");
    await black.shows(".file", "h g f e d c b a");
    await black.play("e5");
    await follow(white, await linkFrom(black, "Send the link"));
    await white.hasMoves("e4 e5");
    await white.shows(".player .name", "Your friend You");
    await white.play("Nf3");
    await follow(black, await linkFrom(white, "Send the link"));
    await black.hasMoves("e4 e5 Nf3");
    await follow(black, first);
    await black.shows(".toast", /an old one/);
    await black.reload();
    await black.hasMoves("e4 e5 Nf3");
    await black.shows(".file", "h g f e d c b a");
    await white.saved();
    assert.equal((await storage.games(white)).length, 1);
    assert.equal((await friends.storage.games(black)).length, 1);

    await black.press("Take back");
    await black.hasMoves("e4 e5");
    await black.press("Take back");
    await black.hasMoves("e4");
    await black.play("c5");
    const rewritten = await linkFrom(black, "Send the link");
    await follow(white, rewritten);
    await white.shows("dialog p", /your game has 1... e5, and the link has 1... c5/);
    await white.press("Cancel");
    await white.hasMoves("e4 e5 Nf3");
    await follow(white, rewritten);
    await white.press("Accept it");
    await white.hasMoves("e4 c5");
    await white.saved();
    assert.equal((await storage.games(white)).length, 2);

    await follow(white, rewritten.slice(0, -9));
    await white.shows(".toast.problem", /damaged or cut short/);
  }),
);
