// The person's progress on the Games screen: each rating with its graph and record, and accuracy.

import { h, styled, svg } from "../dom.js";
import { counted, variantTitle } from "../names.js";
import { careerIn, ratedGames } from "../store/rating.js";
import { accuracies } from "../store/reviews.js";

/** @typedef {import("../store/rating.js").Entry} Entry */

/** @type {Pool[]} */
const POOLS = ["symchess", "tsc"];
/** A graph's scale begins and ends at a multiple of these. */
const RATING_STEP = 100;
const ACCURACY_STEP = 10;
/** The accuracy that is shown is the mean of so many latest games. */
const RECENT_GAMES = 10;
/** A longer record would push the games off the screen. */
const MOST_OPEN_ROWS = 8;

export async function careerCards() {
  const cards = (await Promise.all(POOLS.map(careerCard))).filter(Boolean);
  const invitation =
    "Finish a game of Symchess or TSC against Twofold, with no hint or take-back, to get a rating.";
  return [...(cards.length ? cards : [h("p.note", invitation)]), await accuracyCard()];
}

async function accuracyCard() {
  const games = await accuracies.list();
  if (!games.length) return null;
  games.sort((one, other) => one.date.localeCompare(other.date) || one.time - other.time);
  const values = games.map(({ accuracy }) => accuracy);
  const recent = values.slice(-RECENT_GAMES);
  const mean = Math.round(recent.reduce((sum, value) => sum + value) / recent.length);
  const scope =
    recent.length > 1
      ? `The mean of your last ${recent.length} reviewed games.`
      : "In your one reviewed game.";
  return h(
    "section.card",
    { "aria-label": "Your accuracy" },
    h("h3", "Accuracy"),
    h("p.rating", h("strong", `${mean}%`)),
    h("p.note", scope),
    progressGraph("accuracy", values, ACCURACY_STEP),
  );
}

/** @param {Pool} pool */
async function careerCard(pool) {
  const career = await careerIn(pool, ratedGames);
  if (!career) return null;
  const { games, evenLevel } = career;
  const advice = `${counted(games.length, "rated game")}. Level ${evenLevel} is the nearest to you.`;
  const startOf = (/** @type {Entry} */ { number, variant }) =>
    number ? `Start ${number}` : variantTitle(variant).replace(/^Symchess$/, "Symchess, usual");
  return h(
    "section.card",
    { "aria-label": `Your ${variantTitle(pool)} rating` },
    h("h3", variantTitle(pool)),
    ratingFigures("rating", career, advice),
    record("By level", games, ({ level }) => `Level ${level}`),
    record("By start", games, startOf),
  );
}

/**
 * The latest rating with its interval, and the way there.
 * @param {string} name
 * @param {Standing & { games: RatedGame[] }} career
 * @param {string} remark
 */
export function ratingFigures(name, { games, ratings }, remark) {
  const { elo, deviation } = ratings[ratings.length - 1];
  return [
    h("p.rating", h("strong", elo), h("span.note", ` ± ${2 * deviation}`)),
    h("p.note", remark),
    progressGraph(name, [games[0].elo, ...ratings.map((rating) => rating.elo)], RATING_STEP),
  ];
}

/**
 * @param {string} name
 * @param {number[]} values The oldest first.
 * @param {number} step
 */
function progressGraph(name, values, step) {
  const high = Math.max(1, Math.ceil(values.reduce((a, b) => Math.max(a, b)) / step)) * step;
  const least = values.reduce((a, b) => Math.min(a, b));
  const low = Math.min(Math.floor(least / step) * step, high - step);
  const points = values.map((value, index) => ({
    x: index / (values.length - 1 || 1),
    y: (high - value) / (high - low),
  }));
  const line = svg("polyline", { points: points.map(({ x, y }) => `${x},${y}`).join(" ") });
  const label = `Your ${name} has gone from ${values[0]} to ${values.at(-1)}`;
  return h(
    "div.progress-graph",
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
