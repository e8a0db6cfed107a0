// Games as files: reading them, and keeping one up to date in the storage.

import { Refusal, download, tell } from "./dom.js";
import { JobSlot, Queue, store } from "./requests.js";

/** In Base64 it still fits into one message. */
const LARGEST_FILE = 10 << 20;

/** One game's file. It never replaces what someone else has written there since. */
export class GameFile {
  #writes = new Queue();

  /** @param {StoredFile | null} stored */
  constructor(stored = null) {
    this.stored = stored;
  }

  /** @param {string} text */
  save(text) {
    return this.#writes.add(async () => {
      const over = this.stored;
      this.stored = await store("write", { over, text });
      if (over && over.name !== this.stored.name) {
        tell(
          "This game was changed or deleted elsewhere, or is read-only, so yours goes on as a copy.",
        );
      }
    });
  }
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
export function toBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*,|^data:$/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** @param {string} data */
export function fromBase64(data) {
  return Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
}

/**
 * The games or positions of a file, each with its error if it has one.
 * @param {Blob | string} source A file, or its bytes in Base64.
 * @param {{ like?: Rules, options?: Record<string, string>,
 *   onProgress?: (count: number) => void, slot?: JobSlot }} how
 *   A FEN names no variant, so it is read as `like` if it fits that board.
 */
export async function readGames(source, { like, options, onProgress, slot = new JobSlot() } = {}) {
  if (source instanceof Blob && source.size > LARGEST_FILE) {
    throw new Refusal("The file is over the limit of 10 MB. Split it, and open a part.");
  }
  const data = source instanceof Blob ? await toBase64(source) : source;
  /** @type {Found[]} */
  const found = [];
  const rest = await slot.run("open", { data, like, options }, (batch) => {
    found.push(...batch);
    onProgress?.(found.length);
  });
  return found.concat(rest);
}

/** @param {string} name */
export async function readStored(name) {
  const { data, revision } = await store("read", { name });
  const found = await readGames(data);
  // Saving may replace the file only if it is one game, of which the reader has skipped nothing.
  const isWhole = found.length === 1 && "game" in found[0] && !found[0].game.notices.length;
  return { data, found, stored: isWhole ? { name, revision } : null };
}

/**
 * Downloads a game under its players' names.
 * @param {{ tags: Record<string, string>, variant: string }} game
 * @param {string} extension
 * @param {string} text
 */
export function downloadGame({ tags, variant }, extension, text) {
  const words = [variant, tags.White, tags.Black, tags.Date].join(" ").match(/[\p{L}\p{N}]+/gu);
  download(`${words?.join("-").slice(0, 80)}.${extension}`, text);
}
