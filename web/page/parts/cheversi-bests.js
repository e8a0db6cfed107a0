// The person's best results at Cheversi. A board that had a hint or a solution does not count.

import { h } from "../dom.js";
import { today } from "../store/ids.js";
import { wrap } from "../store/kinds.js";

/**
 * `maximum` is the highest count of Version II. `deal BOARD` and `day DATE` have the margin over
 * the goal, which is negative for a loss.
 * @typedef {import("../store/record.js").LiveRecord<Record<string, number | undefined>, unknown>} Bests
 */

/**
 * Enters a finished game, and says whether it beats an earlier best.
 * @param {Bests} bests
 * @param {Solitaire} game
 * @param {string} day The date on which its deal was the daily one, if it was.
 */
export function noteBest(bests, game, day) {
  const { version, ending, deal, score, goal } = game;
  if (version === "ladder" || !ending) return false;
  const [key, value] = deal ? [`deal ${deal}`, score - goal] : ["maximum", score];
  const keys = day ? [key, `day ${day}`] : [key];
  const beaten = keys.filter((key) => value > (bests.view[key] ?? -Infinity));
  const isRecord = beaten.includes(key) && key in bests.view;
  const view = { ...bests.view, ...Object.fromEntries(beaten.map((key) => [key, value])) };
  if (beaten.length) bests.put(wrap(view), view);
  return isRecord;
}

/**
 * @param {Bests["view"]} bests
 * @param {Solitaire} game
 * @param {number} top The highest rung that is open.
 */
export function bestsList(bests, { version, deal, goal }, top) {
  const wins = Object.entries(bests).flatMap(([key, margin = -1]) =>
    key.startsWith("deal ") && margin >= 0 ? [margin] : [],
  );
  const here = bests[`deal ${deal}`];
  const figures = {
    doubling: {
      "This deal": here !== undefined && goal + here,
      "Deals won": wins.length || false,
      "Widest margin": wins.length > 0 && `+${Math.max(...wins)}`,
      "Days in a row": streak(bests) || false,
    },
    maximum: { "Highest count": bests.maximum ?? false },
    ladder: { "Highest rung won": top > 0 && `+${top - 1}` },
  }[version];
  const rows = Object.entries(figures).flatMap(([name, value]) =>
    value === false ? [] : [h("div", h("dt", name), h("dd", value))],
  );
  const none = version === "ladder" ? "Win a rung." : "Finish a board with no hint or solution.";
  return [h("h3", "Your bests"), rows.length ? h("dl.record", rows) : h("p.note", none)];
}

/**
 * The daily deals won, up to today's or yesterday's.
 * @param {Bests["view"]} bests
 */
function streak(bests) {
  const isWon = (/** @type {number} */ daysAgo) => (bests[`day ${today("-", daysAgo)}`] ?? -1) >= 0;
  const first = isWon(0) ? 0 : 1;
  let days = 0;
  while (isWon(first + days)) days += 1;
  return days;
}
