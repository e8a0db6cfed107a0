// A player's name, clock and captures; and the watch that times a turn.

import { pieceImage, roleOf, sideOf } from "../board/piece-set.js";
import { EMPTY } from "../board/squares.js";
import { fill, h } from "../dom.js";

const LOW_MILLISECONDS = 10_000;

export class Stopwatch {
  #before = 0;
  /** @type {number | null} */
  #since = null;

  /** Whole milliseconds. */
  get elapsed() {
    return Math.round(this.#before + (this.#since === null ? 0 : performance.now() - this.#since));
  }

  get isRunning() {
    return this.#since !== null;
  }

  /**
   * Takes a reading from elsewhere, if that is later.
   * @param {number} elapsed
   */
  advanceTo(elapsed) {
    this.#before += Math.max(0, elapsed - this.elapsed);
  }

  /** @param {boolean} isRunning */
  run(isRunning) {
    this.#before = this.elapsed;
    this.#since = isRunning ? performance.now() : null;
  }

  reset(elapsed = 0) {
    [this.#before, this.#since] = [elapsed, null];
  }
}

export class PlayerBar {
  #name = h("span.name");
  #captures = h("span.captures");
  #clock = h("span.clock", { role: "timer" });

  /** @param {"upper" | "lower"} place */
  constructor(place) {
    this.element = h(`div.player.${place}`, h("span.who", this.#name, this.#captures), this.#clock);
  }

  /**
   * @param {Side} side
   * @param {string} name
   * @param {{ board: string, turn?: Side }} diagram
   */
  show(side, name, { board, turn }) {
    this.element.dataset.side = side;
    this.element.classList.toggle("to-move", turn === side);
    this.#name.textContent = name;
    const extra = surplus(board, side);
    fill(this.#captures, extra.map(pieceImage));
    this.#captures.title = extra.length ? `Ahead by: ${extra.map(roleOf).join(", ")}` : "";
  }

  /** @param {number | undefined} milliseconds */
  showClock(milliseconds) {
    this.#clock.hidden = milliseconds === undefined;
    if (milliseconds === undefined) return;
    this.#clock.classList.toggle("low", milliseconds < LOW_MILLISECONDS);
    this.#clock.textContent = clockFace(Math.max(0, milliseconds));
  }
}

/**
 * The pieces that a side has and the other has not.
 * @param {string} board
 * @param {Side} side
 */
function surplus(board, side) {
  const pieces = [...board].filter((letter) => letter !== EMPTY);
  const own = pieces.filter((letter) => sideOf(letter) === side);
  for (const letter of pieces.filter((other) => sideOf(other) !== side)) {
    const twin = own.findIndex((mine) => roleOf(mine) === roleOf(letter));
    if (twin >= 0) own.splice(twin, 1);
  }
  return own.sort();
}

/** @param {number} milliseconds */
function clockFace(milliseconds) {
  if (milliseconds < LOW_MILLISECONDS)
    return `0:0${(Math.floor(milliseconds / 100) / 10).toFixed(1)}`;
  const seconds = Math.floor(milliseconds / 1000);
  const fields = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return fields
    .map((part) => String(part).padStart(2, "0"))
    .join(":")
    .replace(/^00:0?|^0/, "");
}
