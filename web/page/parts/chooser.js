// Choosing among the games of a file.

import { download, fill, h, tell } from "../dom.js";
import { counted, known, pairing, resultSign, variantTitle } from "../names.js";
import { study } from "../study.js";
import { button, openDialog } from "./controls.js";

/** Rows are made a few at a time, so that a long file does not hold up the page. */
const ROWS_AT_ONCE = 100;

/**
 * @param {FoundGame} game
 * @param {import("../study.js").View} view
 */
export async function openFound(game, view) {
  await study.open(game.pgn, { isFlipped: game.tags.WhiteType === "program", ...view });
  for (const notice of game.notices) tell(`Note: ${notice}.`);
  if (location.hash !== "#review") location.hash = "analyse";
}

/** @param {FoundGame} game */
export function gameDetails({ variant, tags, plies }) {
  const details = [variantTitle(variant), known(tags.Date), counted(Math.ceil(plies / 2), "move")];
  return details.filter(Boolean).join(" · ");
}

/** @param {import("../study.js").Collection} collection */
export function chooseGame({ name, found }) {
  const list = h("div.game-rows");
  /** @param {number} index */
  const row = (index) => {
    const entry = found[index];
    const number = h("span.number", index + 1);
    if ("error" in entry) return h("div", number, h("span.problem", entry.error));
    const { game } = entry;
    const onclick = async () => {
      await openFound(game, { collection: { name, found, index } });
      dialog.close();
    };
    const details = h(
      "small",
      [known(game.tags.Event), gameDetails(game)].filter(Boolean).join(" · "),
    );
    return h(
      "button",
      { onclick },
      number,
      h("span", pairing(game.tags), details),
      h("b", resultSign(game.result)),
    );
  };
  /** @param {number[]} indices */
  const append = (indices) => {
    list.append(...indices.slice(0, ROWS_AT_ONCE).map(row));
    const rest = indices.slice(ROWS_AT_ONCE);
    const more = button(`Show more (${rest.length} left)`, () => {
      more.remove();
      append(rest);
    });
    if (rest.length) list.append(more);
  };
  const search = h("input", {
    type: "search",
    placeholder: "Player, event or date",
    "aria-label": "Search",
  });
  search.oninput = () => {
    fill(list);
    append([...found.keys()].filter((index) => fits(found[index], search.value)));
  };
  append([...found.keys()]);
  const dialog = openDialog(
    `${name}: ${counted(found.length, "game")}`,
    search,
    list,
    footer(name, found),
  );
}

/**
 * @param {Found} entry
 * @param {string} query
 */
function fits(entry, query) {
  const text = "error" in entry ? entry.error : Object.values(entry.game.tags).join(" ");
  return query
    .toLowerCase()
    .split(" ")
    .every((word) => text.toLowerCase().includes(word));
}

/**
 * @param {string} name
 * @param {Found[]} found
 */
function footer(name, found) {
  const games = found.flatMap((entry) => ("game" in entry ? [entry.game] : []));
  const unread = found.length - games.length;
  const save = () =>
    download(name.replace(/(\.\w+)?$/, ".pgn"), games.map(({ pgn }) => pgn).join(""));
  return h(
    "footer",
    unread > 0 &&
      h("span.problem", `${counted(unread, "game")} cannot be read, and would be left out.`),
    button("Download all, with your changes", save, { icon: "download" }),
  );
}
