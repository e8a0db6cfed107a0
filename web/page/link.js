// A game inside a link: `#game=1.NODE.DATA` to analyse, and `#play=1.GAME.SEAT.DATA` to play on.
// The 1 is the version, DATA is gzipped PGN, and SEAT is the receiver's side.

import { gameIdentity, receive } from "./correspondence.js";
import { Refusal, tell } from "./dom.js";
import { otherSide } from "./names.js";
import { study } from "./study.js";
import { fromBase64, toBase64 } from "./text.js";

/** A short link can unpack to gigabytes. */
const LARGEST_GAME = 1 << 20;

/** @param {Place} place */
export const linkTo = ({ pgn, node }) => link(`game=1.${node}`, pgn);

/**
 * Until a link has come back, the friend is taken to have the side to move.
 * @param {string} id
 * @param {PlayedGame} game
 */
export function linkToPlay(id, { tree, ownSide }) {
  const seat = ownSide ? otherSide(ownSide) : tree.nodes[tree.nodes.length - 1].turn;
  return link(`play=1.${gameIdentity(id, tree.pgn)}.${seat}`, tree.pgn);
}

/** @param {string} hash */
export async function followLink(hash) {
  const isToPlay = hash.startsWith("#play=");
  const form = isToPlay
    ? /^#play=1\.(\w{1,40})\.(white|black)\.([\w-]+)$/
    : /^#game=1\.(\d+)\.([\w-]+)$/;
  const fields = hash.match(form)?.slice(1) ?? [];
  let then = () => {};
  try {
    const pgn = await unpack(fields[fields.length - 1]).catch(() => {
      throw new Refusal("It is damaged or cut short; ask for it again.");
    });
    if (isToPlay) then = await receive(pgn, fields[0], /** @type {Side} */ (fields[1]));
    else await study.open(pgn, { node: Number(fields[0]), isKept: true });
  } catch (error) {
    tell(`This link cannot be opened. ${Object(error).message}`, "problem");
  }
  addEventListener("hashchange", () => setTimeout(then), { once: true });
  location.replace(isToPlay ? "#play" : "#analyse");
}

/**
 * @param {string} head
 * @param {string} pgn
 */
async function link(head, pgn) {
  const packed = new Blob([pgn]).stream().pipeThrough(new CompressionStream("gzip"));
  const data = toBase64(new Uint8Array(await new Response(packed).arrayBuffer()));
  const text = data.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#${head}.${text}`, location.href).href;
}

/** @param {string} text */
async function unpack(text) {
  const bytes = fromBase64(text.replaceAll("-", "+").replaceAll("_", "/"));
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > LARGEST_GAME) stream.error();
      else stream.enqueue(chunk);
    },
  });
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked.pipeThrough(limit)).text();
}
