// Things to learn, which come back at growing intervals.

import { Ledger } from "./ledger.js";

/**
 * `step` counts the right answers in a row. A card that is never due has been put away.
 * @typedef {{ key: string, step: number, due: number | null }} Schedule
 */

const INTERVAL_DAYS = [1, 3, 7, 16, 35, 80, 180];
const HOUR = 3_600_000;
/** So that a card is back in time for someone who practises at about the same hour each day. */
const EARLY_HOURS = 6;

/**
 * @template {object} Card
 * @extends {Ledger<Card & Schedule>}
 */
export class Deck extends Ledger {
  /** The cards that are in use, in the order in which they are due. */
  async cards() {
    const cards = (await this.list()).flatMap((card) =>
      card.due === null ? [] : [{ ...card, due: card.due, isDue: card.due <= Date.now() }],
    );
    return cards.sort((one, other) => one.due - other.due);
  }

  /**
   * A card that is known already keeps its schedule.
   * @param {string} key
   * @param {Card} card
   */
  add(key, card) {
    return this.enter(key, (known) => known ?? { ...card, key, step: 0, due: Date.now() });
  }

  /**
   * A wrong answer sends the card to the back of those that are due. A right one that comes early
   * proves nothing.
   * @param {string} key
   * @param {boolean} isRight
   */
  answer(key, isRight) {
    return this.enter(key, (known) => {
      if (!known || known.due === null || (isRight && known.due > Date.now())) return known;
      if (!isRight) return { ...known, step: 0, due: Date.now() };
      const days = INTERVAL_DAYS[Math.min(known.step, INTERVAL_DAYS.length - 1)];
      return { ...known, step: known.step + 1, due: Date.now() + (24 * days - EARLY_HOURS) * HOUR };
    });
  }

  /** @param {string} key */
  putAway(key) {
    return this.enter(key, (known) => known && { ...known, due: null });
  }
}

/**
 * When a card comes back, as in "tomorrow" or "in 3 days".
 * @param {number} due
 */
export function whenDue(due) {
  const days = Math.round((due - Date.now()) / (24 * HOUR));
  return new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(days, "day");
}
