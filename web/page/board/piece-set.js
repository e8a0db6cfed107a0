// The pieces' names and pictures. A capital letter is White's.

import { h, styled } from "./elements.js";

/** @type {Record<string, string>} */
const ROLES = {
  p: "pawn",
  n: "knight",
  b: "bishop",
  r: "rook",
  q: "queen",
  k: "king",
  a: "archbishop",
  c: "chancellor",
  u: "unicorn",
  f: "fil",
};

let strip = { address: "", letters: "" };

/**
 * Sets the pictures, before any board is shown.
 * @param {string} picture An SVG file with all the pieces side by side.
 * @param {string} letters Theirs, from left to right.
 */
export function usePieces(picture, letters) {
  strip = { address: URL.createObjectURL(new Blob([picture], { type: "image/svg+xml" })), letters };
}

/** @param {string} letter */
export function pieceImage(letter) {
  const { address, letters } = strip;
  const attributes = { src: address, alt: "", draggable: "false", "data-letter": letter };
  const place = letters.indexOf(letter) / (letters.length - 1);
  return styled(h("img.piece", attributes), { place });
}

/** @param {string} letter */
export const roleOf = (letter) => ROLES[letter.toLowerCase()];

/** @param {string} letter */
export const sideOf = (letter) => (letter === letter.toUpperCase() ? "white" : "black");

/** @param {string} letter */
export const pieceName = (letter) => `${sideOf(letter)} ${roleOf(letter)}`;
