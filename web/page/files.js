// Games as files: reading them, and handing them out.

import { Refusal, download } from "./dom.js";
import { variantName } from "./names.js";
import { preferences } from "./parts/preferences.js";
import { JobSlot, ask } from "./requests.js";
import { readRecord } from "./store/records.js";
import { textOf, toBase64 } from "./text.js";

/** In Base64 it still fits into one message, and into a record. */
const LARGEST_FILE = 10 << 20;

/**
 * A file's bytes in Base64.
 * @param {Blob} file
 */
export async function dataOf(file) {
  if (file.size > LARGEST_FILE) {
    throw new Refusal("The file is over the limit of 10 MB. Split it, and open a part.");
  }
  return toBase64(new Uint8Array(await file.arrayBuffer()));
}

/**
 * The games or positions of a file, each with its error if it has one.
 * @param {BodyOf<Job, "open">} upload
 * @param {{ onProgress?: (count: number) => void, slot?: JobSlot }} how
 */
export async function readGames(
  { data, like, options },
  { onProgress, slot = new JobSlot() } = {},
) {
  /** @type {Found[]} */
  const found = [];
  const rest = await slot.run("open", { data, like, options }, (batch) => {
    found.push(...batch);
    onProgress?.(found.length);
  });
  return found.concat(rest);
}

/**
 * A stored file of games. `source` is given only if saving an analysis may replace the file: it
 * must be one game, not in progress, and just as Twofold writes it, so that nothing of it is lost.
 * @param {string} id
 */
export async function readStored(id) {
  const { data, revision } = await readRecord(id);
  const found = await readGames({ data });
  const game = found.length === 1 && "game" in found[0] ? found[0].game : null;
  const isReplaceable = game && !game.isResumable && game.pgn === textOf(data);
  const source = isReplaceable && revision !== null ? { id, revision } : null;
  return { found, source };
}

/**
 * Games' PGN with ten ranks numbered as the person prefers.
 * @param {string[]} games
 */
export async function numberedPgn(games) {
  if (preferences().ranks === "0") return games.join("");
  return (await Promise.all(games.map((pgn) => ask("renumber", { pgn })))).join("");
}

/**
 * Downloads a game under its players' names.
 * @param {{ tags: Record<string, string>, variant: string }} game
 * @param {string} extension
 * @param {string} text
 */
export function downloadGame({ tags, variant }, extension, text) {
  const words = [variantName(variant), tags.White, tags.Black, tags.Date]
    .join(" ")
    .match(/[\p{L}\p{N}]+/gu);
  download(`${words?.join("-").slice(0, 80)}.${extension}`, text);
}
