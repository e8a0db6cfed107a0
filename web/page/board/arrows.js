// Arrows and rings over a board: those that a screen gives, and those that the person draws.

import { fill, svg } from "./elements.js";
import { indexOf, screenPlace } from "./squares.js";

/**
 * From a square to itself it is a ring.
 * @typedef {{ from: string, to: string, color: string }} Arrow
 */

export class Arrows {
  element = svg("svg", { class: "arrows", "aria-hidden": "true" });
  /**
   * Told the whole list when the person draws or removes one. While it is set they are stored
   * work, which neither a click nor a new position erases.
   * @type {((arrows: Arrow[]) => void) | null}
   */
  onDraw = null;
  /** @type {Arrow[]} */
  #given = [];
  /** @type {Arrow[]} */
  #drawn = [];
  #board;

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** @param {Arrow[]} arrows */
  set(arrows) {
    this.#given = arrows;
    this.draw();
  }

  /**
   * Replaces those that the person drew.
   * @param {Arrow[]} arrows
   */
  keep(arrows) {
    this.#drawn = [...arrows];
    this.draw();
  }

  /** @param {Arrow} arrow */
  toggle(arrow) {
    const same = this.#drawn.find(({ from, to }) => from === arrow.from && to === arrow.to);
    this.#drawn = this.#drawn.filter((drawn) => drawn !== same);
    if (same?.color !== arrow.color) this.#drawn.push(arrow);
    this.draw();
    this.onDraw?.([...this.#drawn]);
  }

  erase() {
    if (!this.onDraw) this.keep([]);
  }

  /** @param {Arrow[]} unfinished */
  draw(...unfinished) {
    const { width } = this.#board;
    if (!width) return;
    this.element.setAttribute("viewBox", `-0.5 -0.5 ${width} ${width}`);
    const arrows = [...this.#given, ...this.#drawn, ...unfinished];
    fill(
      this.element,
      arrows.map((arrow) => this.#shape(arrow)),
    );
  }

  /** @param {Arrow} arrow */
  #shape({ from, to, color }) {
    const { width, isFlipped } = this.#board;
    const [start, end] = [from, to].map((at) => screenPlace(indexOf(at, width), width, isFlipped));
    const attributes = { class: color, "data-arrow": `${from}-${to}` };
    if (from === to) return svg("circle", attributes, { cx: end.x, cy: end.y, r: 0.45 });
    const length = Math.hypot(end.x - start.x, end.y - start.y);
    const degrees = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
    const neck = length - 0.45;
    return svg("path", attributes, {
      d: `M.2 -.08H${neck}V-.26L${length - 0.05} 0L${neck} .26V.08H.2Z`,
      transform: `translate(${start.x} ${start.y}) rotate(${degrees})`,
    });
  }
}

/**
 * The arrow of a move, if there is a move.
 * @param {import("./squares.js").Diagram | undefined} step
 * @param {string} color
 * @returns {Arrow[]}
 */
export function arrowOf(step, color) {
  return step?.last ? [{ from: step.last[0], to: step.last[1], color }] : [];
}
