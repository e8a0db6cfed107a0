// The Games screen: what is stored, the newest first.

import { thumbnail } from "../board/squares.js";
import { download, fill, h } from "../dom.js";
import { fromBase64, readStored } from "../files.js";
import { match } from "../match.js";
import { counted, pairing, resultSign } from "../names.js";
import { gameDetails } from "../parts/chooser.js";
import { button, confirm, iconButton } from "../parts/controls.js";
import { acceptDrops, openAmong, openImport } from "../parts/open.js";
import { store } from "../requests.js";
import { study } from "../study.js";

const CARDS_AT_ONCE = 24;

export const create = () => new GamesScreen();

class GamesScreen {
  #where = h("p.note");
  #list = h("div");
  element = h(
    "div.page.games",
    h(
      "header",
      h("div", h("h2", "Your games"), this.#where),
      button("Open PGN", openImport, { icon: "folder" }),
    ),
    this.#list,
  );

  constructor() {
    acceptDrops(this.element);
  }

  async enter() {
    const { folder, names } = await store("list", {});
    const inBrowser = "They are kept in this browser only. Download any that you would miss.";
    fill(this.#where, folder ? ["They are ordinary PGN files in ", h("code", folder)] : inBrowser);
    const none = h(
      "p.card",
      "No games yet. Each game that you ",
      h("a", { href: "#play" }, "play"),
      " is kept here.",
    );
    const cards = h("div.cards");
    fill(this.#list, names.length ? cards : none);
    await addCards(cards, names);
  }
}

/**
 * @param {HTMLElement} cards
 * @param {string[]} names
 */
async function addCards(cards, names) {
  for (const name of names.slice(0, CARDS_AT_ONCE)) {
    if (!cards.isConnected) return;
    cards.append(await card(name).catch((error) => faultyCard(name, error.message)));
  }
  const rest = names.slice(CARDS_AT_ONCE);
  const more = button(`Show more (${rest.length} left)`, () => {
    more.remove();
    addCards(cards, rest);
  });
  if (rest.length) cards.after(more);
}

/** @param {string} name */
async function card(name) {
  const { data, stored, found } = await readStored(name);
  const save = iconButton("download", "Download", () => download(name, fromBase64(data)));
  const [first = { error: "The file holds no game." }] = found;
  const open = button("Analyse", () => openAmong(found, name, stored));
  if (found.length > 1)
    return frame(name, null, [h("h3", counted(found.length, "game"))], [open, save]);
  if ("error" in first) return faultyCard(name, first.error, save);
  const { game } = first;
  const isFlipped = game.tags.WhiteType === "program";
  const resume = async () => {
    await match.resume(name);
    location.hash = "play";
  };
  const review = async () => {
    await study.open(game.pgn, { stored, isFlipped });
    location.hash = "review";
  };
  const next = game.isResumable
    ? button("Continue", resume, { kind: "main" })
    : button("Review", review);
  const state = game.result === "*" ? game.isResumable && "In progress" : resultSign(game.result);
  const words = [h("h3", pairing(game.tags)), h("p.note", gameDetails(game)), h("b", state)];
  return frame(name, thumbnail(game, isFlipped), words, [next, open, save]);
}

/**
 * @param {string} name
 * @param {string} problem
 * @param {HTMLElement[]} buttons
 */
function faultyCard(name, problem, ...buttons) {
  return frame(name, null, [h("p.problem", problem)], buttons);
}

/**
 * @param {string} name
 * @param {HTMLElement | null} picture
 * @param {HTMLElement[]} words
 * @param {HTMLElement[]} buttons
 */
function frame(name, picture, words, buttons) {
  const remove = iconButton("bin", "Delete", async () => {
    if (!(await confirm("Delete this game?", `${name} will be gone for good.`, "Delete"))) return;
    await store("delete", { name });
    match.forget(name);
    element.remove();
  });
  const element = h(
    "article.card",
    { "aria-label": name },
    picture,
    h("div", words, h("small.note", name)),
    h("div.row", buttons, remove),
  );
  return element;
}
