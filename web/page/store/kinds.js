// What each kind of record holds, how it is changed, and how two versions of it become one.

import { Refusal } from "../dom.js";
import { ask } from "../requests.js";
import { kindName } from "./ids.js";

/**
 * @template View, Change
 * @typedef {object} Kind
 * @property {(text: string) => Promise<View>} read
 * @property {(text: string, change: Change) => Promise<Applied<View>>} [apply]
 * @property {(next: Change, last: Change) => boolean} [supersedes]
 * @property {(versions: Versions) => Promise<string | null>} merge Null if both must be kept.
 * @property {(base: string, mine: string) => boolean} [isWork]
 *   Whether a change is worth a copy if the record has been deleted.
 * @property {string} [copyNews] Without this there is only one record, and never a copy.
 */
/**
 * A lossy change has dropped something of the old text, and so must not replace that.
 * @template View
 * @typedef {{ text: string, view: View, node?: number | null, isLossy?: boolean }} Applied
 */

const MAGIC = "twofold-record";
const VERSION = 1;
/** So many earlier states of an editor's position or a Cheversi game can be brought back. */
const MOST_EARLIER = 100;

/** A record that no version of Twofold could read. */
export class Damaged extends Refusal {}

/** @param {object} value */
export const wrap = (value) => `${JSON.stringify({ magic: MAGIC, version: VERSION, value })}\n`;

/**
 * @param {string} text Empty for a record that has never been stored.
 * @returns {any}
 */
export function unwrap(text) {
  if (!text) return {};
  let file;
  try {
    file = JSON.parse(text);
  } catch (error) {
    throw new Damaged(`It is damaged: ${Object(error).message}.`);
  }
  if (file?.magic === MAGIC && file.version !== VERSION) {
    throw new Refusal(`Its format is version ${file.version}, and this program reads ${VERSION}.`);
  }
  if (file?.magic !== MAGIC || Object(file.value) !== file.value) {
    throw new Damaged("It is not a record of Twofold's.");
  }
  return file.value;
}

/** @type {(one: unknown, other: unknown) => boolean} */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {Versions} versions */
const unwrapAll = ({ base, mine, theirs }) => [base, mine, theirs].map(unwrap);

/** @typedef {{ action: Action, elapsed?: number, pgn?: string }} GameChange */

/** @type {Kind<PlayedGame, GameChange>} */
export const GAME = {
  read: (pgn) => ask("play", { pgn, action: { kind: "look" } }),
  async apply(pgn, change) {
    const view = await ask("play", { pgn, ...change });
    const isMereNote = change.action.kind === "look" && !view.ending;
    return {
      text: view.isLossy && isMereNote ? pgn : view.tree.pgn,
      view,
      isLossy: view.isLossy && !isMereNote,
    };
  },
  async merge(versions) {
    const kept = await ask("reconcile", versions);
    return kept === "both" ? null : versions[kept];
  },
  isWork: (base, mine) => withoutTurnTime(base) !== withoutTurnTime(mine),
  copyNews: "This game goes on as a copy: its file is changed, annotated, deleted or read-only.",
};

/** @param {string} pgn */
const withoutTurnTime = (pgn) => pgn.replace(/^\[TurnTime .*\n/m, "");

/**
 * A game's place in a file of several.
 * @typedef {{ id: string, key: string, index: number, count: number }} Membership
 */
/**
 * `source` is the stored game that saving would replace.
 * @typedef {{ pgn: string, source: StoredFile | null, file: Membership | null }} Analysis
 */
/** @typedef {{ path: Path, edit: Edit }} AnalysisChange */

/** @type {Kind<Analysis & { tree: Tree }, AnalysisChange>} */
export const ANALYSIS = {
  async read(text) {
    const value = unwrap(text);
    const { tree } = await ask("edit", { pgn: value.pgn, path: [], edit: { kind: "look" } });
    return { ...value, tree };
  },
  async apply(text, change) {
    const before = unwrap(text);
    const { tree, node } = await ask("edit", { pgn: before.pgn, ...change });
    const value = { ...before, pgn: tree.pgn };
    return { text: wrap(value), view: { ...value, tree }, node };
  },
  supersedes: (next, last) =>
    next.edit.kind === "comment" &&
    isSame([next.path, { ...next.edit, text: "" }], [last.path, { ...last.edit, text: "" }]),
  async merge(versions) {
    const [base, mine, theirs] = unwrapAll(versions);
    const merging = ask("merge", { base: base.pgn ?? "", mine: mine.pgn, theirs: theirs.pgn });
    return merging.then(
      (pgn) => wrap({ ...theirs, pgn }),
      () => null,
    );
  },
  copyNews: "This analysis was saved or deleted elsewhere, so it goes on as a copy.",
};

/**
 * A file of several games that was opened from elsewhere, with how it was read. It never changes.
 * @typedef {{ name: string, count: number } & BodyOf<Job, "open">} OpenedFile
 */

/** @type {Kind<OpenedFile, unknown>} */
export const FILE = {
  read: async (text) => unwrap(text),
  merge: async () => null,
  copyNews: "This file was deleted elsewhere, so it is kept anew.",
};

/** @type {Kind<Record<string, unknown>, unknown>} */
export const SETTING = {
  read: async (text) => unwrap(text),
  async merge(versions) {
    const [base, mine, theirs] = unwrapAll(versions);
    const changed = Object.entries(mine).filter(([field, value]) => !isSame(value, base[field]));
    return wrap({ ...theirs, ...Object.fromEntries(changed) });
  },
};

/**
 * What the searches of a review found. Two versions say the same.
 * @type {Kind<object, unknown>}
 */
export const REVIEW = { read: async (text) => unwrap(text), merge: async ({ mine }) => mine };

/**
 * The copy of the person's own opening book, in Base64.
 * @type {Kind<{ name?: string, data?: string }, unknown>}
 */
export const BOOK = { read: async (text) => unwrap(text), merge: async ({ mine }) => mine };

/**
 * Numbers that only ever rise, such as a best score.
 * @type {Kind<Record<string, number | undefined>, unknown>}
 */
export const HIGHEST = {
  read: async (text) => unwrap(text),
  async merge(versions) {
    const [, mine, theirs] = unwrapAll(versions);
    const higher = Object.entries(mine).filter(([key, value]) => !(theirs[key] >= Number(value)));
    return wrap({ ...theirs, ...Object.fromEntries(higher) });
  },
};

/**
 * A state, and those before it with the latest last.
 * @template State
 * @typedef {{ now?: State, earlier?: State[] }} History
 */

/**
 * @template State
 * @param {History<State>} history
 * @param {State} next
 * @returns {History<State>}
 */
export function advanced({ now, earlier = [] }, next) {
  if (now === undefined || isSame(now, next)) return { now: next, earlier };
  return { now: next, earlier: [...earlier, now].slice(-MOST_EARLIER) };
}

/**
 * @template State
 * @param {History<State>} history
 * @returns {History<State>}
 */
export function undone({ now, earlier = [] }) {
  return { now: earlier.at(-1) ?? now, earlier: earlier.slice(0, -1) };
}

/** @type {(history: History<unknown>) => unknown[]} */
const states = ({ now, earlier = [] }) => [...earlier, now].filter((one) => one !== undefined);

/**
 * This tab's state stands, and Undo leads to the other's.
 * @param {Versions} versions
 */
async function mergeHistories(versions) {
  const [base, mine, theirs] = unwrapAll(versions);
  const known = new Set([...states(base), ...states(mine)].map((state) => JSON.stringify(state)));
  const added = states(theirs).filter((state) => !known.has(JSON.stringify(state)));
  return wrap({ ...mine, earlier: [...(mine.earlier ?? []), ...added].slice(-MOST_EARLIER) });
}

/** @typedef {Rules & Arrangement} EditorPosition */

/**
 * `origin` names the position of the analysis board from which the editor's was built.
 * @type {Kind<History<EditorPosition> & { origin?: string }, unknown>}
 */
export const EDITOR = { read: async (text) => unwrap(text), merge: mergeHistories };

/** @type {Kind<History<Blueprint> & { origin?: string }, unknown>} */
export const DESIGNER = { read: async (text) => unwrap(text), merge: mergeHistories };

/** @typedef {SolitaireAction | { kind: "replace", saved: string } | { kind: "help" }} SolitaireChange */

/** @type {(saved: string, action: SolitaireAction) => Promise<Solitaire>} */
const solitaire = (saved, action) => ask("solitaire", { saved, action });

/**
 * `helped` has those of the history's states that had a hint or a solution.
 * @type {Kind<{ game: Solitaire | null, hasEarlier: boolean, isHelped: boolean }, SolitaireChange>}
 */
export const CHEVERSI = {
  async read(text) {
    const { now, earlier = [], helped = [] } = unwrap(text);
    const looking = now && solitaire(now, { kind: "look" });
    const game = await looking?.catch((/** @type {Error} */ { message }) => {
      throw new Damaged(message);
    });
    return { game: game ?? null, hasEarlier: earlier.length > 0, isHelped: helped.includes(now) };
  },
  async apply(before, change) {
    const old = unwrap(before);
    const [history, helped] = [await afterChange(old, change), new Set(old.helped)];
    const isSameTry = isSame(history.earlier, old.earlier) && change.kind !== "replace";
    if (change.kind === "help" || (isSameTry && helped.has(old.now))) helped.add(history.now);
    const text = wrap({ ...history, helped: states(history).filter((state) => helped.has(state)) });
    return { text, view: await CHEVERSI.read(text) };
  },
  async merge(versions) {
    const [merged, theirs] = [await mergeHistories(versions), versions.theirs].map(unwrap);
    return wrap({ ...merged, helped: [merged, theirs].flatMap(({ helped = [] }) => helped) });
  },
};

/**
 * @param {History<string>} history
 * @param {SolitaireChange} change
 */
async function afterChange(history, change) {
  if (change.kind === "help") return history;
  if (change.kind === "replace") return advanced(history, change.saved);
  const { saved } = await solitaire(history.now ?? "", change);
  if (change.kind === "undo" && saved === history.now) return undone(history);
  return change.kind === "restart" ? advanced(history, saved) : { ...history, now: saved };
}

/** @type {Record<string, Kind<any, any>>} */
const KINDS = {
  game: GAME,
  analysis: ANALYSIS,
  file: FILE,
  setting: SETTING,
  rating: SETTING,
  accuracy: SETTING,
  review: REVIEW,
  ladder: HIGHEST,
  bests: HIGHEST,
  book: BOOK,
  puzzles: SETTING,
  lapses: SETTING,
  drills: SETTING,
  editor: EDITOR,
  designer: DESIGNER,
  variants: SETTING,
  cheversi: CHEVERSI,
};

/** @param {string} id */
export const kindOf = (id) => (Object.hasOwn(KINDS, kindName(id)) ? KINDS[kindName(id)] : null);
