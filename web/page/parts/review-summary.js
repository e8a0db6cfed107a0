// A review's figures for each side, its turning points, and its story.

import { h } from "../dom.js";
import { capital, counted, otherSide, playerName } from "../names.js";
import { button } from "./controls.js";

/** @type {Record<Judgement, string>} */
const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
/** @type {Record<Praise, string>} */
const PRAISES = { onlyMove: "!", sacrifice: "!!" };

/** @param {Verdict | undefined} verdict */
export function signOf(verdict) {
  if (verdict?.judgement) return SIGNS[verdict.judgement];
  return verdict?.praise ? PRAISES[verdict.praise] : "";
}

/**
 * The half-moves, counted from 1, on which a side earned one of these judgements or praises.
 * @param {GameReview} review
 * @param {Tree} game
 * @param {Side} side
 * @param {string[]} judgements
 */
function markedPlies({ verdicts }, { nodes }, side, judgements) {
  return verdicts.flatMap(({ judgement, praise }, index) => {
    const isMeant =
      judgements.includes(judgement ?? praise ?? "") && nodes[index + 1].turn === otherSide(side);
    return isMeant ? [index + 1] : [];
  });
}

/**
 * @param {GameReview} review
 * @param {Tree} game Its main line alone.
 * @param {{ visit: (plies: number[]) => void, practise: (plies: number[]) => void,
 *   keep: (side: Side) => void }} actions
 */
export function reviewSummary(review, game, { visit, practise, keep }) {
  /** @param {Side} side */
  const sideCard = (side) => {
    const { accuracy, inaccuracies, mistakes, blunders } = review.sides[side];
    const errors = { inaccuracy: inaccuracies, mistake: mistakes, blunder: blunders };
    const counts = /** @type {Judgement[]} */ (Object.keys(SIGNS)).map((judgement) => {
      const onclick = () => visit(markedPlies(review, game, side, [judgement]));
      const attributes = { onclick, disabled: !errors[judgement] };
      return h(`button.count.${judgement}`, attributes, counted(errors[judgement], judgement));
    });
    const praised = markedPlies(review, game, side, Object.keys(PRAISES));
    const good = h(
      "button.count.good",
      { onclick: () => visit(praised) },
      counted(praised.length, "fine move"),
    );
    const all = markedPlies(review, game, side, Object.keys(SIGNS));
    const grave = markedPlies(review, game, side, ["mistake", "blunder"]);
    const again = button(
      `Retry ${capital(side)}'s errors`,
      () => practise(grave.length ? grave : all),
      { icon: "again" },
    );
    const hasLapses = review.whole && grave.length > 0;
    return h(
      "div.card.side-summary",
      { "data-side": side },
      h("h3.name", playerName(game.tags, side)),
      accuracy !== null && h("p.accuracy", h("strong", `${accuracy}%`), " accuracy"),
      h("div", praised.length > 0 && good, counts),
      all.length > 0 && again,
      hasLapses && game.seat === side && h("a", { href: "#puzzles/own" }, "Kept as your puzzles"),
      hasLapses && !game.seat && button("Keep as my puzzles", () => keep(side), { icon: "target" }),
    );
  };
  const turns = review.turningPoints.map((index) => {
    const { number, san, sign } = game.nodes[index + 1];
    const { judgement, evaluation } = review.verdicts[index];
    const before = review.verdicts[index - 1]?.evaluation ?? review.start;
    const move = h("b", { class: judgement }, `${number} ${san}${sign}`);
    return h(
      "button",
      { onclick: () => visit([index + 1]) },
      move,
      h("span.note", `${before.text} → ${evaluation.text}`),
    );
  });
  const turningPoints =
    turns.length > 0 && h("div.card", h("h3", "Turning points"), h("div.entries", turns));
  const sentences = review.whole?.story.map((sentence) => h("p", sentence));
  const story = sentences && h("div.card.story", h("h3", "The game"), sentences);
  return [sideCard("white"), sideCard("black"), turningPoints, story];
}
