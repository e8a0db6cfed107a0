// The starts that have a theory, each under the name that its addresses use.

import { Refusal, tell } from "./dom.js";
import { USUAL_UNICORN, catalogue } from "./names.js";
import { Stopped, ask } from "./requests.js";

/** @typedef {{ name: string, variant: string, number: number | null, title: string }} KnownStart */

/** @returns {KnownStart[]} */
export function knownStarts() {
  const tsc = catalogue.tscArrays.map((array, index) => {
    const number = index + 1;
    return { name: `tsc-${number}`, variant: "tsc", number, title: `Start ${number}: ${array}` };
  });
  const symchess = Object.entries({ symchess: "mirror", "symchess-central": "central" });
  return [
    ...symchess.map(([name, kind]) => {
      return { name, variant: name, number: null, title: `Symchess, ${kind} symmetry` };
    }),
    ...tsc,
  ];
}

/**
 * The one whose theory a game may follow.
 * @param {Heading} game
 */
export const startOf = ({ variant, number, unicorn }) =>
  knownStarts().find(
    (start) => start.variant === variant && start.number === number && unicorn === USUAL_UNICORN,
  );

/**
 * A start with its board, and a game from it with no moves yet.
 * @param {string} name
 */
export async function openStart(name) {
  const known = knownStarts().find((start) => start.name === name);
  if (!known) throw new Refusal("There is no theory of such a start.");
  const { variant, number } = known;
  /** @type {StartChoice} */
  const start = number ? { kind: "number", number } : { kind: "usual" };
  return { ...(await ask("start", { variant, unicorn: USUAL_UNICORN, start })), ...known };
}

/**
 * As `openStart`, for a screen that can do nothing without the theory: failing that, the list of
 * starts is shown.
 * @param {string} name
 */
export async function enterStart(name) {
  try {
    const start = await openStart(name);
    return { ...start, outlook: await ask("outlook", { pgn: start.pgn }) };
  } catch (error) {
    addEventListener("hashchange", () => tell(Object(error).message, "problem"), { once: true });
    location.replace("#openings");
    throw new Stopped();
  }
}

/**
 * White's share of the points with its interval, as in "53.2% ± 3.1", on one line.
 * @param {[number, number]} share
 */
export const shareWords = ([share, margin]) =>
  `${(100 * share).toFixed(1)}%\u00a0±\u00a0${(100 * margin).toFixed(1)}`;
