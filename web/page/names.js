// What the games and players are called.

import { usePieces } from "./board/piece-set.js";
import { ask } from "./requests.js";

/** @type {Catalogue} */
export let catalogue;

export async function loadCatalogue() {
  catalogue = await ask("catalogue", {});
  usePieces(catalogue.pieceStrip, catalogue.stripLetters);
}

/** @type {Record<string, string>} */
const TITLES = {
  symchess: "Symchess",
  "symchess-central": "Symchess, central symmetry",
  "symchess-trenholme": "Symchess, Trenholme's setup",
  "symchess-i": "Symchess I",
  "symchess-ii": "Symchess II",
  "symchess-fil": "Symchess with Fils",
  tsc: "Total Symmetry Chess",
  chess: "Chess",
  chess960: "Chess960",
};

/** How the pieces that chess lacks move. */
export const NEW_MOVES = {
  A: "Bishop or knight",
  C: "Rook or knight",
  U: "Leaps three squares one way and one the other",
  F: "King, or leaps two squares straight or diagonally",
};

export const USUAL_UNICORN = "C";

/** @param {string} name */
export const variantTitle = (name) => TITLES[name] ?? name;

/** @param {string} name */
export function variantNamed(name) {
  return catalogue.variants.find((variant) => variant.name === name) ?? catalogue.variants[0];
}

/** The choices of a menu of variants, with our own games first. */
export function variantChoices() {
  const names = new Set([...Object.keys(TITLES), ...catalogue.variants.map(({ name }) => name)]);
  return Object.fromEntries([...names].map((name) => [name, variantTitle(name)]));
}

/**
 * @param {Side} side
 * @returns {Side}
 */
export const otherSide = (side) => (side === "white" ? "black" : "white");

/** @param {string} word */
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  const plural = noun.endsWith("y") ? `${noun.slice(0, -1)}ies` : `${noun}s`;
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

/**
 * A tag's value, unless it is PGN's way to say "unknown".
 * @param {string | undefined} value
 */
export const known = (value) => (value && !/^[?.\-\s]*$/.test(value) ? value : "");

/**
 * @param {Record<string, string>} tags
 * @param {Side} side
 */
export function playerName(tags, side) {
  const name = known(tags[capital(side)]) || capital(side);
  const hasLevel = tags[`${capital(side)}Type`] === "program" && tags.Level;
  return hasLevel ? `${name}, level ${tags.Level}` : name;
}

/** @param {Record<string, string>} tags */
export const pairing = (tags) => `${playerName(tags, "white")} – ${playerName(tags, "black")}`;

/** @param {string} result */
export const resultSign = (result) => (result === "1/2-1/2" ? "½–½" : result.replace("-", "–"));

/**
 * A game's variant, with its start if that has a number.
 * @param {Heading} game
 */
export const startTitle = ({ variant, number }) =>
  variantTitle(variant) + (number ? `, start ${number}` : "");
