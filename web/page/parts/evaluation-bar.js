// The bar beside the board that shows who stands better.

import { h, styled } from "../dom.js";

export class EvaluationBar {
  element = h("div.evaluation-bar", { role: "meter", "aria-label": "White's share of the point" });

  constructor() {
    this.show(undefined);
  }

  /** @param {Evaluation | undefined} evaluation */
  show(evaluation) {
    const percent = Math.round(100 * (evaluation?.expectation ?? 0.5));
    styled(this.element, { share: `${percent}%` }).ariaValueNow = String(percent);
    this.element.classList.toggle("idle", !evaluation);
  }
}
