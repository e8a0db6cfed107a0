// A record with an entry for each game or puzzle, which outlasts the games' own files.

import { fixedId } from "./ids.js";
import { SETTING, isSame, wrap } from "./kinds.js";
import { openFixed } from "./records.js";

/** @template Entry */
export class Ledger {
  /** @type {ReturnType<typeof openFixed<Record<string, unknown>, unknown>> | undefined} */
  #opening;

  /** @param {string} name */
  constructor(name) {
    this.id = fixedId(name);
  }

  get #record() {
    return (this.#opening ??= openFixed(this.id, SETTING));
  }

  /** As this tab last saw them. */
  async entries() {
    return /** @type {Record<string, Entry | null>} */ ((await this.#record).view);
  }

  /** As the store has them now. */
  async list() {
    await (await this.#record).refresh();
    return Object.values(await this.entries()).filter((entry) => entry !== null);
  }

  /**
   * @param {string} key
   * @param {(known: Entry | null) => Entry | null} entryFor Null, unlike a missing field, wins a merge.
   */
  async enter(key, entryFor) {
    const record = await this.#record;
    const known = /** @type {Entry | null} */ (record.view[key] ?? null);
    const value = { ...record.view, [key]: entryFor(known) };
    if (!isSame(value[key], known)) record.put(wrap(value), value);
  }
}
