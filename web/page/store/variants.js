// The games that the person has designed or opened, each under its descriptor.

import { useOwnVariants, variantName } from "../names.js";
import { fixedId } from "./ids.js";
import { SETTING, wrap } from "./kinds.js";
import { openFixed } from "./records.js";

/** @type {import("./record.js").LiveRecord<Record<string, unknown>, unknown>} */
let record;

export const ownVariants = () => Object.keys(record.view).filter((key) => record.view[key]);

export async function loadVariants() {
  record = await openFixed(fixedId("variants"), SETTING);
  record.onChange = () => dispatchEvent(new Event("variants-change"));
  useOwnVariants(ownVariants);
}

/**
 * False, unlike a missing field, wins a merge.
 * @param {string[]} added
 * @param {string[]} removed
 */
export function changeVariants(added, removed) {
  const entries = [...removed.map((key) => [key, false]), ...added.map((key) => [key, true])];
  const value = { ...record.view, ...Object.fromEntries(entries) };
  record.put(wrap(value), value);
}

/**
 * Those that have the name of one of these games, but other rules.
 * @param {string[]} variants
 */
export function namesakes(variants) {
  const names = new Set(variants.map(variantName));
  return ownVariants().filter((own) => names.has(variantName(own)) && !variants.includes(own));
}
