// Choosing among the games of a file.

import { download, fill, h, tell } from "../dom.js";
import { numberedPgn, readGames } from "../files.js";
import { capital, counted, known, pairing, resultSign, startTitle } from "../names.js";
import { kindName, nameOf, newRecordId, prefixOf } from "../store/ids.js";
import { FILE, unwrap, wrap } from "../store/kinds.js";
import { createRecord, listRecords, readRecord } from "../store/records.js";
import { analysesOf, study } from "../study.js";
import { fingerprint, textOf } from "../text.js";
import { button, openDialog } from "./controls.js";
import { remedyWords } from "./reading-options.js";

/** Rows are made a few at a time, so that a long file does not hold up the page. */
const ROWS_AT_ONCE = 100;

/**
 * `id` is the file's record, once it has one.
 * @typedef {{ name: string, upload: BodyOf<Job, "open">, found: Found[], id?: string }} Collection
 */

/**
 * @param {FoundGame} game
 * @param {import("../study.js").View} view
 */
export async function openFound(game, view) {
  await study.open(game.pgn, { isFlipped: game.tags.WhiteType === "program", ...view });
  for (const notice of game.notices) tell(`Note: ${notice}.`);
  showStudy();
}

function showStudy() {
  if (location.hash !== "#review") location.hash = "analyse";
}

/**
 * A position, such as a line of an EPD file, has its name where a game has its players.
 * @param {FoundGame} game
 */
export function gameTitle({ tags, plies }) {
  const isPosition = plies === 0 && !known(tags.White) && !known(tags.Black);
  return isPosition ? known(tags.Event) || "Position" : pairing(tags);
}

/** @param {FoundGame} game */
export function gameDetails(game) {
  const { tags, plies, turn = "white" } = game;
  const length = plies ? counted(Math.ceil(plies / 2), "move") : `${capital(turn)} to move`;
  return [startTitle(game), known(tags.Date), length].filter(Boolean).join(" · ");
}

/**
 * Offers the games of a stored file, or of one that was opened from elsewhere.
 * @param {string} id
 */
export async function chooseStored(id) {
  const { data } = await readRecord(id);
  const file = kindName(id) === "game" ? { name: nameOf(id), data } : unwrap(textOf(data));
  const upload = { data: file.data, like: file.like, options: file.options };
  await chooseGame({ name: file.name, upload, found: await readGames(upload), id });
}

/** @param {Collection} collection */
export async function chooseGame(collection) {
  const { name, upload, found } = collection;
  const key = fingerprint(upload.data);
  const changed = new Map((await analysesOf(key)).reverse().map((one) => [one.file?.index, one]));
  const list = h("div.game-rows");
  /** @param {number} index */
  const row = (index) => {
    const entry = found[index];
    const number = h("span.number", index + 1);
    if ("error" in entry) {
      const advice = entry.remedy && ` It can be read ${remedyWords(entry.remedy)}.`;
      return h("div", number, h("span.problem", entry.error, advice));
    }
    const { game } = entry;
    const analysis = changed.get(index);
    const onclick = async () => {
      const id = (collection.id ??= await keepFile(collection, key));
      if (analysis) await study.resume(analysis.id).then(showStudy);
      else await openFound(game, { file: { id, key, index, count: found.length } });
      dialog.close();
    };
    const title = gameTitle(game);
    const event = known(game.tags.Event);
    const details = [analysis && "Changed", event !== title && event, gameDetails(game)];
    return h(
      "button",
      { onclick },
      number,
      h("span", title, h("small", details.filter(Boolean).join(" · "))),
      h("b", game.result !== "*" || game.plies ? resultSign(game.result) : ""),
    );
  };
  /** @param {number[]} indices */
  const append = (indices) => {
    list.append(...indices.slice(0, ROWS_AT_ONCE).map(row));
    const rest = indices.slice(ROWS_AT_ONCE);
    const more = button(`Show more (${rest.length} left)`, () => {
      more.remove();
      append(rest);
    });
    if (rest.length) list.append(more);
  };
  const search = h("input", {
    type: "search",
    placeholder: "Player, event or date",
    "aria-label": "Search",
  });
  search.oninput = () => {
    fill(list);
    append([...found.keys()].filter((index) => fits(found[index], search.value)));
  };
  append([...found.keys()]);
  const games = found.flatMap((entry, index) =>
    "game" in entry ? [changed.get(index)?.pgn ?? entry.game.pgn] : [],
  );
  const dialog = openDialog(
    `${name}: ${counted(found.length, "game")}`,
    search,
    list,
    footer(name, games, found.length - games.length),
  );
}

/**
 * Stores a file once, however often it is opened, so that its list outlives a reload.
 * @param {Collection} collection
 * @param {string} key
 */
async function keepFile({ name, upload, found }, key) {
  const prefix = prefixOf("file", key + fingerprint(JSON.stringify(upload.options ?? {})));
  const kept = (await listRecords()).find((id) => id.startsWith(prefix));
  const text = wrap({ name, count: found.length, ...upload });
  return kept ?? (await createRecord(newRecordId(prefix), FILE, text)).id;
}

/**
 * @param {Found} entry
 * @param {string} query
 */
function fits(entry, query) {
  const text = "error" in entry ? entry.error : Object.values(entry.game.tags).join(" ");
  return query
    .toLowerCase()
    .split(" ")
    .every((word) => text.toLowerCase().includes(word));
}

/**
 * @param {string} name
 * @param {string[]} games
 * @param {number} unread
 */
function footer(name, games, unread) {
  const save = async () => download(name.replace(/(\.\w+)?$/, ".pgn"), await numberedPgn(games));
  return h(
    "footer",
    unread > 0 &&
      h("span.problem", `${counted(unread, "game")} cannot be read, and would be left out.`),
    button("Download all, with your changes", save, { icon: "download" }),
  );
}
