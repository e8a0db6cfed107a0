// Settings and work in progress, which outlive a reload and a restart.

import { tell } from "./dom.js";
import { store } from "./requests.js";

/** @type {Record<string, unknown>} */
let stored = {};

export async function loadMemory() {
  stored = await store("settings", {}).catch((error) => {
    tell(error.message, "problem");
    return {};
  });
  // What a tab was working on comes before what another tab has stored since.
  inTab((tab) => Object.assign(stored, JSON.parse(tab.getItem(location.pathname) ?? "{}")));
}

/**
 * What was remembered under a key, with the defaults for whatever is missing.
 * @template {object} T
 * @param {string} key
 * @param {T} defaults
 * @returns {T}
 */
export function recall(key, defaults) {
  return Object.assign({}, defaults, stored[key]);
}

/**
 * @param {string} key
 * @param {object} value
 */
export function remember(key, value) {
  if (JSON.stringify(stored[key]) === JSON.stringify(value)) return;
  stored[key] = structuredClone(value);
  inTab((tab) => tab.setItem(location.pathname, JSON.stringify(stored)));
  store("set", { key, value });
}

/** @param {(tab: Storage) => void} use */
function inTab(use) {
  try {
    use(sessionStorage);
  } catch {
    // It is switched off or full, and the main storage serves alone.
  }
}
