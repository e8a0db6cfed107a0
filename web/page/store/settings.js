// The settings. Each is a record, of which a tab changes only the fields that the person has set.

import { catalogue, variantChoices } from "../names.js";
import { fixedId } from "./ids.js";
import { recallInTab, rememberInTab } from "./journal.js";
import { SETTING, isSame, wrap } from "./kinds.js";
import { openFixed } from "./records.js";

/** @typedef {(value: any) => boolean} Check */

/** @type {(...values: unknown[]) => Check} */
const oneOf =
  (...values) =>
  (value) =>
    values.includes(value);

/** @type {(value: number, least: number, most: number) => boolean} */
const isBetween = (value, least, most) =>
  Number.isInteger(value) && value >= least && value <= most;

/** Each setting, with the checks of those fields for which the type is not enough. */
const CHECKS = {
  preferences: {
    theme: oneOf("system", "light", "dark"),
    board: oneOf("wood", "slate", "moss"),
    ranks: oneOf("0", "1"),
  },
  setup: {
    /** @type {Check} */
    variant: (name) => Object.hasOwn(variantChoices(), name),
    /** @type {Check} */
    number: (number) => isBetween(number, 0, 959),
  },
  terms: {
    side: oneOf("white", "black", "random", "both"),
    /** @type {Check} */
    level: (level) => isBetween(level, 0, catalogue.topLevel),
  },
  engine: { lines: oneOf(1, 2, 3, 4, 5) },
  cheversi: {
    version: oneOf("doubling", "maximum", "ladder"),
    count: oneOf("attacks", "attacks-all", "squares", "squares-all"),
    difficulty: oneOf("easy", "medium", "hard", "random"),
  },
  explorer: { source: oneOf("theory", "games", "white", "black", "book") },
  puzzles: { mode: oneOf("rated", "daily", "own"), pool: oneOf("symchess", "tsc") },
  // What was last worked on, which a new tab opens.
  latest: {},
};

/** @typedef {keyof typeof CHECKS} SettingName */

export const SETTING_NAMES = /** @type {SettingName[]} */ (Object.keys(CHECKS));

/** @type {Record<string, import("./record.js").LiveRecord<Record<string, unknown>, unknown>>} */
const settings = {};

/** @param {SettingName} name */
export const settingId = (name) => fixedId(`setting-${name}`);

export function loadSettings() {
  const load = async (/** @type {SettingName} */ name) => {
    settings[name] = await openFixed(settingId(name), SETTING);
    settings[name].onChange = () => dispatchEvent(new Event(`${name}-change`));
  };
  return Promise.all(SETTING_NAMES.map(load));
}

/**
 * A setting, with the default for each field that is missing or impossible.
 * @template {object} T
 * @param {SettingName} name
 * @param {T} defaults
 * @returns {T}
 */
export function recall(name, defaults) {
  const checks = /** @type {Record<string, Check>} */ (CHECKS[name]);
  const fields = Object.entries(defaults).map(([field, usual]) => {
    const value = settings[name].view[field];
    const isPossible = typeof value === typeof usual && checks[field]?.(value) !== false;
    return [field, isPossible ? value : usual];
  });
  return Object.fromEntries(fields);
}

/**
 * @param {SettingName} name
 * @param {object} fields
 */
export function remember(name, fields) {
  const record = settings[name];
  const value = { ...record.view, ...structuredClone(fields) };
  if (!isSame(value, record.view)) record.put(wrap(value), value);
}

/**
 * Where to go on: what this tab had open, and then what the person last worked on in any.
 * @param {"game" | "analysis"} field
 * @returns {any[]}
 */
export function bookmarks(field) {
  const marks = [recallInTab(field), settings.latest.view[field]];
  return marks.filter((mark) => typeof mark?.id === "string");
}

/**
 * @param {"game" | "analysis"} field
 * @param {object} mark
 * @param {boolean} isLatest Whether the person has just acted in this tab.
 */
export function setBookmark(field, mark, isLatest) {
  rememberInTab(field, mark);
  if (isLatest) remember("latest", { [field]: mark });
}
