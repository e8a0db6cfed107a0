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
  "symchess-super": "Super Symchess",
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
export const USUAL_FIL = "WFDA";

/**
 * The games that the person has designed or opened here.
 * @type {() => string[]}
 */
let ownVariants = () => [];

/** @param {() => string[]} list */
export function useOwnVariants(list) {
  ownVariants = list;
}

/**
 * A built-in game goes by its name. A designer's has its rules after that, behind a semicolon.
 * @param {string} variant
 */
export const isDesigned = (variant) => variant.includes(";");

/** @param {string} variant */
export const variantName = (variant) => variant.split(";")[0];

/** @param {string} variant */
export const variantTitle = (variant) =>
  Object.hasOwn(TITLES, variant) ? TITLES[variant] : variantName(variant);

/**
 * A game that came with its rules has the pieces of the built-in one on its board.
 * @param {string} name
 * @returns {VariantEntry}
 */
export function variantNamed(name) {
  const known = catalogue.variants.find((variant) => variant.name === name);
  return known ?? { ...variantNamed(name.split("/").length > 8 ? "symchess" : "chess"), name };
}

/** @param {string} variant */
export const takesAnyUnicorn = (variant) =>
  !isDesigned(variant) && variantNamed(variant).letters.includes("U");

/**
 * The choices of a menu of variants, with our own games first.
 * @param {string[]} others Games that came with a link or a file of games.
 */
export function variantChoices(...others) {
  const installed = catalogue.variants.map(({ name }) => name);
  const names = new Set([...Object.keys(TITLES), ...installed, ...ownVariants(), ...others]);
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
