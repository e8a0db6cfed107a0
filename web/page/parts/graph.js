// The course of a game: White's share of the point after each move.

import { fill, h, styled, svg } from "../dom.js";

export class Graph {
  #plies = 1;
  #area = svg("path");
  #dots = h("div");
  #cursor = h("div.cursor");
  element = h(
    "div.graph",
    { role: "slider", "aria-label": "The course of the game", "aria-valuemin": 0, tabindex: 0 },
    svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, this.#area),
    this.#cursor,
    this.#dots,
  );

  /** @param {(ply: number) => void} onChoice */
  constructor(onChoice) {
    /** @param {PointerEvent} event */
    const choose = ({ x, buttons }) => {
      const { left, width } = this.element.getBoundingClientRect();
      if (buttons === 1) onChoice(Math.round(((x - left) / width) * this.#plies));
    };
    this.element.addEventListener("pointerdown", choose);
    this.element.addEventListener("pointermove", choose);
  }

  /**
   * @param {GameReview | null} review
   * @param {number} plies The whole game's, of which the review may cover only the first.
   */
  show(review, plies) {
    this.#plies = Math.max(plies, 1);
    const verdicts = review?.verdicts ?? [];
    const evaluations = review
      ? [review.start, ...verdicts.map(({ evaluation }) => evaluation)]
      : [];
    const points = evaluations.map(({ expectation }, ply) => ({
      x: ply / this.#plies,
      y: 1 - expectation,
    }));
    const outline = points.map(({ x, y }) => `L${x} ${y}`).join("");
    this.#area.setAttribute("d", `M0 1${outline}V1Z`);
    styled(this.element, { done: verdicts.length / this.#plies }).ariaValueMax = String(plies);
    const dots = verdicts.map(
      ({ judgement, praise }, index) =>
        (judgement ?? praise) && styled(h(`span.dot.${judgement ?? "good"}`), points[index + 1]),
    );
    fill(this.#dots, dots);
  }

  /** @param {number} ply */
  point(ply) {
    styled(this.#cursor, { x: ply / this.#plies });
    this.element.ariaValueNow = String(ply);
  }
}
