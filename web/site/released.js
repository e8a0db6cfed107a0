// What earlier releases kept in local storage, with an item for each game and setting.

import { ifPossible } from "./store/journal.js";

const GAME = "twofold-1/game/";
const SETTING = "twofold-1/setting/";

/**
 * The items as they were read. An old tab may write again, and that must not be removed unseen.
 * @type {[string, string][]}
 */
let taken = [];

/** @returns {ReleasedItems | null} */
export function releasedItems() {
  const items = ifPossible(() => Object.entries(localStorage)) ?? [];
  taken = items.filter(
    ([key, text]) =>
      [GAME, SETTING].some((prefix) => key.startsWith(prefix)) &&
      ifPossible(() => JSON.parse(text)),
  );
  /** @type {(prefix: string) => [string, any][]} */
  const under = (prefix) =>
    taken
      .filter(([key]) => key.startsWith(prefix))
      .map(([key, text]) => [key.slice(prefix.length), JSON.parse(text)]);
  const games = under(GAME)
    .sort(([, one], [, other]) => one.modified - other.modified)
    .map(([name, { text }]) => ({ name, text: String(text) }));
  return taken.length ? { settings: Object.fromEntries(under(SETTING)), games } : null;
}

export function removeReleasedItems() {
  for (const [key, text] of taken) if (localStorage[key] === text) localStorage.removeItem(key);
  return null;
}
