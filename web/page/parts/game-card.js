// The card of a game, an analysis or a file of games, on the Games screen.

import { thumbnail } from "../board/squares.js";
import { download, h, tell } from "../dom.js";
import { downloadGame, numberedPgn, readGames, readStored } from "../files.js";
import { match } from "../match.js";
import { counted, resultSign } from "../names.js";
import { destroy, discard, restore } from "../store/bin.js";
import { isCopy, kindName, nameOf } from "../store/ids.js";
import { GAME, unwrap } from "../store/kinds.js";
import { readRecord } from "../store/records.js";
import { accuracies, forgetReview } from "../store/reviews.js";
import { study } from "../study.js";
import { fromBase64, textOf, toBase64 } from "../text.js";
import { chooseStored, gameDetails, gameTitle, openFound } from "./chooser.js";
import { button, confirm, iconButton, once } from "./controls.js";
import { preferences } from "./preferences.js";

/**
 * `what` names it in the question before it is deleted, and `key` is that of its game.
 * @typedef {{ what: string, key?: string, name?: string, picture?: HTMLElement, words: import("../board/elements.js").Child[],
 *   buttons: HTMLElement[] }} Face
 */

/** @type {Record<string, (id: string, data: string) => Promise<Face>>} */
const FACES = { game: gameFace, analysis: analysisFace, file: fileFace };

/** @param {string} id */
export const hasCard = (id) => Object.hasOwn(FACES, kindName(id)) || id.startsWith("bin/");

/** @param {string} id */
export async function gameCard(id) {
  /** @type {string | null} */
  let revision = null;
  let data = "";
  /** @type {Face} */
  let face;
  try {
    const stored = await readRecord(id);
    ({ revision, data } = stored);
    face = await (FACES[kindName(id)] ?? damagedFace)(id, data);
    if (stored.isUnsaved) face.words.push(h("p.mistake", "Unsaved"));
  } catch (error) {
    const words = [h("p.problem", Object(error).message)];
    face = { what: "this file", name: nameOf(id), words, buttons: [downloadButton(id)] };
  }
  const buttons = id.startsWith("bin/")
    ? binButtons(id, revision, face)
    : [...face.buttons, deleteButton(id, revision, face, data)];
  return h(
    "article.card",
    { "aria-label": face.name ?? "Analysis" },
    face.picture,
    h("div", face.words, face.name && h("small.note", face.name)),
    h("div.row", buttons),
  );
}

/**
 * Each button reads its record afresh, since another browser may have changed that.
 * @param {string} id
 * @param {string} data
 * @returns {Promise<Face>}
 */
async function gameFace(id, data) {
  const [name, found] = [nameOf(id), await readGames({ data })];
  if (found.length > 1) return listFace(id, name, found.length, downloadButton(id));
  const game = onlyGame(found);
  /** @param {string} screen */
  const analyse = (screen) => async () => {
    const { found, source } = await readStored(id);
    if (found.length > 1) return chooseStored(id);
    await openFound(onlyGame(found), { source });
    location.hash = screen;
  };
  const resume = async () => {
    await match.resume(id, game.pgn);
    location.hash = "play";
  };
  const next = game.isResumable
    ? button("Continue", resume, { kind: "main" })
    : button("Review", analyse("review"));
  const state = game.result === "*" ? game.isResumable && "In progress" : resultSign(game.result);
  const buttons = [next, button("Analyse", analyse("analyse")), downloadButton(id)];
  const reviewed = (await accuracies.entries())[game.key];
  const states = [isCopy(id) && "Copy", state, !!reviewed && `Accuracy ${reviewed.accuracy}%`];
  return { what: "this game", name, ...looks(game, states), buttons };
}

/**
 * @param {string} id
 * @param {string} data
 * @returns {Promise<Face>}
 */
async function analysisFace(id, data) {
  const { pgn, file } = unwrap(textOf(data));
  const game = onlyGame(await readGames({ data: toBase64(pgn) }));
  /** @param {string} screen */
  const analyse = (screen) => async () => {
    await study.resume(id);
    location.hash = screen;
  };
  const save = iconButton("download", "Download", async () => {
    const latest = unwrap(textOf((await readRecord(id)).data)).pgn;
    downloadGame(game, "pgn", await numberedPgn([latest]));
  });
  const state = file ? `Analysis of game ${file.index + 1} of ${file.count}` : "Analysis";
  const result = game.result !== "*" && resultSign(game.result);
  const buttons = [
    button("Review", analyse("review")),
    button("Analyse", analyse("analyse")),
    save,
  ];
  return { what: "this analysis", ...looks(game, [state, result]), buttons };
}

/**
 * @param {string} id
 * @param {string} data
 */
async function fileFace(id, data) {
  const file = unwrap(textOf(data));
  const save = iconButton("download", "Download", () => download(file.name, fromBase64(file.data)));
  return listFace(id, file.name, file.count, save);
}

/** @type {(id: string) => Promise<Face>} */
const damagedFace = async (id) => ({
  what: "this file",
  name: nameOf(id),
  words: [h("h3", "A damaged record")],
  buttons: [],
});

/**
 * @param {string} id
 * @param {string} name
 * @param {number} count
 * @param {HTMLElement} save
 * @returns {Face}
 */
function listFace(id, name, count, save) {
  const games = counted(count, "game");
  const buttons = [button("Analyse", () => chooseStored(id)), save];
  return { what: `this file of ${games}`, name, words: [h("h3", games)], buttons };
}

/** @param {Found[]} found */
function onlyGame([first = { error: "The file holds no game.", remedy: null }]) {
  if ("error" in first) throw new Error(first.error);
  return first.game;
}

/**
 * @param {FoundGame} game
 * @param {(string | false)[]} states
 */
function looks(game, states) {
  const state = h("b", states.filter(Boolean).join(" · "));
  return {
    key: game.key,
    picture: thumbnail(game, game.tags.WhiteType === "program"),
    words: [h("h3", gameTitle(game)), h("p.note", gameDetails(game)), state],
  };
}

/** @param {string} id */
function downloadButton(id) {
  return iconButton("download", "Download", async () => {
    const { data } = await readRecord(id);
    const mayDiffer = preferences().ranks !== "0" && kindName(id) === "game";
    const found = mayDiffer ? await readGames({ data }) : [];
    const games = found.flatMap((entry) => ("game" in entry ? [entry.game.pgn] : []));
    // A file that Twofold did not write is handed out as it is.
    const isOurs = games.length > 0 && games.join("") === textOf(data);
    download(nameOf(id), isOurs ? await numberedPgn(games) : fromBase64(data));
  });
}

/**
 * @param {string} id
 * @param {string | null} revision
 * @param {Face} face
 * @param {string} data
 */
function deleteButton(id, revision, { what, name = "It" }, data) {
  const remove = async () => {
    const detail = `${name} goes to the bin, from where you can restore it.`;
    if (!(await confirm(`Delete ${what}?`, detail, "Delete"))) return;
    // A clock that has run on in another tab makes no other game of it.
    const now = await readRecord(id).catch(() => null);
    const isSame = now && !GAME.isWork?.(textOf(data), textOf(now.data));
    const binned = await discard(id, isSame ? now.revision : revision).finally(askForRefresh);
    const act = () => restore(binned.id, binned.revision);
    tell("It is in the bin.", "news", { label: "Undo", act });
  };
  return once(iconButton("bin", "Delete", remove));
}

/**
 * @param {string} id
 * @param {string | null} revision
 * @param {Face} face
 */
function binButtons(id, revision, { what, key }) {
  const remove = async () => {
    if (!(await confirm(`Delete ${what} for good?`, "This cannot be undone.", "Delete"))) return;
    await destroy(id, revision).finally(askForRefresh);
    if (key) await forgetReview(key);
  };
  const back = Object.hasOwn(FACES, kindName(id))
    ? button("Restore", () => restore(id, revision).finally(askForRefresh))
    : downloadButton(id);
  return [once(back), once(button("Delete for good", remove))];
}

/** A refusal shows that the cards are out of date. */
const askForRefresh = () => dispatchEvent(new Event("cards-stale"));
