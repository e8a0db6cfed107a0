// What the Play screen says of the game in play.

import { match } from "../match.js";
import { capital, catalogue } from "../names.js";

/** @param {PlayedGame} game */
export const isByLink = ({ engineSide, ownSide }) => engineSide === null && ownSide !== null;

/** @param {PlayedGame} game */
export function statusOf(game) {
  const { engineSide, ownSide, tree } = game;
  const { turn, check } = tree.nodes[tree.nodes.length - 1];
  if (match.isDeleted) return "This game has been deleted. A move continues it as a copy.";
  if (match.isClockHeld && engineSide !== turn) return "The clock waits. Click here to go on.";
  if (engineSide === turn) return "Twofold is thinking…";
  if (isByLink(game) && ownSide !== turn) return "It is your friend's move.";
  if (ownSide && tree.nodes.length < 3 && !check) {
    return `You have ${capital(turn)}. Drag a piece, or click it and then a square.`;
  }
  const next = ownSide ? "Your move." : `${capital(turn)} to move.`;
  return `${check ? "Check! " : ""}${match.isResignationOffered ? "Twofold offers to resign." : next}`;
}

/** @param {PlayedGame} game */
export function termsOf(game) {
  const { tree, clock, engineSide, level, odds, pool } = game;
  const elo = catalogue.levelRatings.at(level);
  const opponent = `Against Twofold, level ${level}${elo ? ` (${elo})` : ""}`;
  const terms = [
    tree.number && `Start ${tree.number}`,
    engineSide ? opponent : isByLink(game) ? "By link" : "Two people",
    odds && `${capital(odds.giver)} gives a ${odds.gift}`,
    clock ?? "no clock",
    engineSide && (pool ? "rated" : "not rated"),
  ];
  return terms.filter(Boolean).join(" · ");
}
