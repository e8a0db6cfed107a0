// Making records of what earlier releases stored: settings that held the work in progress, and on
// the static site the games too.

import { tell } from "../dom.js";
import { pathTo } from "../paths.js";
import { store } from "../requests.js";
import { fingerprint, toBase64 } from "../text.js";
import { importAll } from "./archive.js";
import { fixedId, newGameId, prefixOf } from "./ids.js";
import { ifPossible } from "./journal.js";
import { ANALYSIS, GAME, wrap } from "./kinds.js";
import { openRecord } from "./records.js";
import { SETTING_NAMES, settingId } from "./settings.js";

/** @typedef {{ id: string, text: string }} Made */

/**
 * The old data stays until all of it is stored, so a migration that is cut short is done again.
 * @param {ReleasedItems | null} released
 * @param {string | null} inTab Each tab had its own copy of the settings.
 */
export async function migrate(released, inTab) {
  const { settings = {}, games = [] } = released ?? {};
  const { playing, study } = settings;
  const own = ifPossible(() => JSON.parse(inTab ?? "{}").study);
  const game = await gameOf(playing);
  const analysis = await analysisOf(study);
  const latest = { game: game.bookmark, analysis: analysis.bookmark };
  const made = [
    ...games.map(({ name, text }) => ({ id: `games/${name}`, text })),
    ...game.made,
    ...(await analysisOf(own)).made,
    ...analysis.made,
    ...Object.entries({ ...settings, latest }).flatMap(([key, value]) => recordsOf(key, value)),
  ];
  const { problems } = await importAll(made.map(({ id, text }) => ({ id, data: toBase64(text) })));
  if (problems.length) return tell(`Earlier work is kept, but ${problems[0]}`, "problem");
  if (playing?.elapsed > 0 && game.bookmark) {
    const record = await openRecord(game.bookmark.id, GAME).catch(() => null);
    await record?.change({ action: { kind: "look" }, elapsed: playing.elapsed });
  }
  await store("migrated", {});
  ifPossible(() => sessionStorage.removeItem(location.pathname));
}

/**
 * @param {string} key
 * @param {any} value
 * @returns {Made[]}
 */
function recordsOf(key, value) {
  const name = SETTING_NAMES.find((known) => known === key);
  if (name) return [{ id: settingId(name), text: wrap({ ...value }) }];
  const [, version, count] = key.match(/^cheversi-(\w+)-([\w-]+)$/) ?? [];
  const saved = version && ifPossible(() => JSON.parse(value.saved));
  if (!saved) return [];
  const game = { id: fixedId(key), text: wrap({ now: value.saved, earlier: [] }) };
  const top = saved.puzzle?.ladder?.offset;
  return top > 0 ? [game, { id: fixedId(`ladder-${count}`), text: wrap({ top }) }] : [game];
}

/**
 * A game had a name once it was stored, and until then its PGN stood here.
 * @param {{ name?: string, pgn?: string } | undefined} playing
 */
async function gameOf(playing) {
  const { name, pgn } = playing ?? {};
  if (name) return { made: [], bookmark: { id: `games/${name}` } };
  if (!pgn) return { made: [] };
  const id = `games/game-${fingerprint(pgn)}.pgn`;
  const isBlank = await GAME.read(pgn).then(
    ({ tree }) => tree.nodes.length === 1,
    () => false,
  );
  if (isBlank) return { made: [], bookmark: { id: newGameId(), blank: pgn } };
  return { made: [{ id, text: pgn }], bookmark: { id } };
}

/** @param {{ pgn?: string, node?: number, isFlipped?: boolean, isEdited?: boolean, stored?: object } | undefined} study */
async function analysisOf(study) {
  const { pgn, node = 0, isFlipped = false, isEdited, stored } = study ?? {};
  if (!pgn) return { made: [] };
  const id = `${prefixOf("analysis", fingerprint(pgn))}migrated.json`;
  const text = wrap({ pgn, source: null, file: null });
  const tree = (await ANALYSIS.read(text).catch(() => null))?.tree;
  const bookmark = { id, path: tree?.nodes[node] ? pathTo(tree, node) : [], isFlipped };
  const isOnlyHere = isEdited || (!stored && tree?.nodes.length !== 1);
  if (isOnlyHere) return { made: [{ id, text }], bookmark };
  return { made: [], bookmark: { ...bookmark, blank: text } };
}
