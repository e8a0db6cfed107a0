// The person's ratings on the Games screen: a graph, and the record by level and by start.

import { h, styled, svg } from "../dom.js";
import { counted, variantTitle } from "../names.js";
import { careerIn } from "../store/rating.js";

/** @typedef {import("../store/rating.js").Entry} Entry */

/** @type {Pool[]} */
const POOLS = ["symchess", "tsc"];
/** The graph's scale begins and ends at a multiple of this. */
const SCALE_STEP = 100;
/** A longer record would push the games off the screen. */
const MOST_OPEN_ROWS = 8;

export async function careerCards() {
  const cards = (await Promise.all(POOLS.map(careerCard))).filter(Boolean);
  const invitation =
    "Finish a game of Symchess or TSC against Twofold, with no hint or take-back, to get a rating.";
  return cards.length ? cards : [h("p.note", invitation)];
}

/** @param {Pool} pool */
async function careerCard(pool) {
  const career = await careerIn(pool);
  if (!career) return null;
  const { games, ratings, evenLevel } = career;
  const { elo, deviation } = ratings[ratings.length - 1];
  const startOf = (/** @type {Entry} */ { number, variant }) =>
    number ? `Start ${number}` : variantTitle(variant).replace(/^Symchess$/, "Symchess, usual");
  return h(
    "section.card",
    { "aria-label": `Your ${variantTitle(pool)} rating` },
    h("h3", variantTitle(pool)),
    h("p.rating", h("strong", elo), h("span.note", ` ± ${2 * deviation}`)),
    h(
      "p.note",
      `${counted(games.length, "rated game")}. Level ${evenLevel} is the nearest to you.`,
    ),
    ratingGraph([games[0].elo, ...ratings.map((rating) => rating.elo)]),
    record("By level", games, ({ level }) => `Level ${level}`),
    record("By start", games, startOf),
  );
}

/** @param {number[]} ratings Before the first game, and after each. */
function ratingGraph(ratings) {
  const low = Math.floor(ratings.reduce((a, b) => Math.min(a, b)) / SCALE_STEP) * SCALE_STEP;
  const high = (Math.floor(ratings.reduce((a, b) => Math.max(a, b)) / SCALE_STEP) + 1) * SCALE_STEP;
  const points = ratings.map((elo, index) => ({
    x: index / (ratings.length - 1),
    y: (high - elo) / (high - low),
  }));
  const line = svg("polyline", { points: points.map(({ x, y }) => `${x},${y}`).join(" ") });
  const label = `Your rating has gone from ${ratings[0]} to ${ratings.at(-1)}`;
  return h(
    "div.rating-graph",
    { role: "img", "aria-label": label },
    h("div.scale.note", h("span", high), h("span", low)),
    h(
      "div.plot",
      svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, line),
      styled(h("span.dot"), points[points.length - 1]),
    ),
  );
}

/**
 * @param {string} title
 * @param {Entry[]} games
 * @param {(game: Entry) => string} groupOf
 */
function record(title, games, groupOf) {
  const names = [...new Set(games.map(groupOf))];
  names.sort((one, other) => one.localeCompare(other, "en", { numeric: true }));
  const rows = names.map((name) => {
    const count = (/** @type {string} */ result) =>
      games.filter((game) => groupOf(game) === name && game.result === result).length;
    return h("div", h("dt", name), h("dd", ["win", "draw", "loss"].map(count).join("–")));
  });
  const summary = h("summary", h("b", title), h("span.note", " (won–drawn–lost)"));
  return h("details", { open: rows.length <= MOST_OPEN_ROWS }, summary, h("dl.record", rows));
}
