// The Review screen.

import { arrowOf } from "../board/arrows.js";
import { Board } from "../board/board.js";
import { fill, h, tell } from "../dom.js";
import { downloadGame, numberedPgn } from "../files.js";
import { counted } from "../names.js";
import { button, stepper } from "../parts/controls.js";
import { EvaluationBar } from "../parts/evaluation-bar.js";
import { Graph } from "../parts/graph.js";
import { MoveList, clickableLine } from "../parts/moves.js";
import { acceptDrops, openImport } from "../parts/open.js";
import { Practice } from "../parts/practice.js";
import { reviewSummary } from "../parts/review-summary.js";
import { gameHeading } from "../parts/study-card.js";
import { Reviewing } from "../reviewing.js";
import { keepErrors } from "../store/practice.js";
import { study } from "../study.js";

export const create = () => new ReviewScreen();

class ReviewScreen {
  #reviewing = new Reviewing(() => this.#showReview());
  #board = new Board("Board", ({ san }) => this.#practice?.lesson.current?.attempt(san));
  #bar = new EvaluationBar();
  #graph = new Graph((ply) => this.#go(ply));
  #moves = new MoveList((ply) => this.#go(ply));
  #aside = h("aside");
  #progress = h("div.review-progress");
  #stop = button("Stop", () => this.#reviewing.stop());
  #verdict = h("div");
  /** @type {Practice | null} */
  #practice = null;
  /**
   * The move of a better or punishing line that is on the board in place of the game.
   * @type {{ steps: Step[], place: number } | null}
   */
  #detour = null;

  constructor() {
    const steps = stepper({
      first: () => this.#go(0),
      back: () => this.#step(-1),
      forward: () => this.#step(1),
      last: () => this.#go(Infinity),
      flip: () => this.#flip(),
    });
    this.keys = steps.keys;
    this.element = h(
      "div.stage.review",
      this.#aside,
      h("div.centre", this.#bar.element, this.#board.element),
      h(
        "section.panel",
        this.#progress,
        this.#graph.element,
        this.#verdict,
        this.#moves.element,
        steps.element,
      ),
    );
    acceptDrops(this.element);
  }

  async enter() {
    await study.restore();
    if (!this.element.isConnected) return;
    study.onChange = () => {
      this.#practice?.lesson.stop();
      [this.#practice, this.#detour] = [null, null];
      this.#reviewing.follow();
      this.#showMove();
    };
    study.onChange();
  }

  leave() {
    study.onChange = () => {};
    this.#practice?.lesson.stop();
    this.#reviewing.abandon();
  }

  #flip() {
    if (this.#practice) this.#practice.lesson.current?.flip();
    else study.flip();
  }

  /**
   * Goes to the next of these errors, and on a phone brings the board into view.
   * @param {number[]} errors
   */
  #visit(errors) {
    this.#go(errors.find((ply) => ply > this.#ply) ?? errors[0]);
    this.#board.element.scrollIntoView({ block: "nearest" });
  }

  get #ply() {
    return Math.max(0, this.#reviewing.nodes.indexOf(study.node));
  }

  /** @param {number} ply */
  #go(ply) {
    const { nodes, plies } = this.#reviewing;
    study.go(nodes[Math.max(0, Math.min(ply, plies))]);
  }

  /** @param {number} change */
  #step(change) {
    if (!this.#detour) return this.#go(this.#ply + change);
    const { steps, place } = this.#detour;
    if (place + change < steps.length) this.#follow(steps, place + change);
  }

  /**
   * @param {Step[]} steps
   * @param {number} place Before the first, the game comes back.
   */
  #follow(steps, place) {
    this.#detour = place < 0 ? null : { steps, place };
    this.#showMove();
  }

  /**
   * @param {Step[]} steps
   * @param {MotifDrawing} motif
   */
  #showMotif(steps, { plies }) {
    this.#follow(steps, plies - 1);
    this.#board.element.scrollIntoView({ block: "nearest" });
  }

  #showReview() {
    const { review, game, plies, isRunning } = this.#reviewing;
    const done = review?.verdicts.length ?? 0;
    this.element.classList.toggle("empty", plies === 0);
    if (plies === 0) {
      const advice = "There are no moves to review. Open a game, or choose one of yours.";
      const own = button("Your games", () => (location.hash = "games"));
      fill(this.#progress, h("p", advice), button("Open PGN", openImport, { kind: "main" }), own);
    } else if (isRunning) {
      if (!this.#stop.isConnected)
        fill(this.#progress, h("span", "Reviewing…"), this.#reviewing.meter, this.#stop);
    } else if (review?.whole || this.#reviewing.isOpening) {
      fill(this.#progress);
    } else {
      const again = button("Start again", () => this.#reviewing.restart());
      // Positions are searched backwards in batches, so the verdicts lag behind the work.
      const share = Math.round(100 * this.#reviewing.meter.value);
      const judged = done
        ? `with ${done} of ${plies} half-moves judged`
        : "before the first verdict";
      fill(this.#progress, h("span", `Stopped at ${share}%, ${judged}.`), again);
    }
    const actions = {
      visit: (/** @type {number[]} */ errors) => this.#visit(errors),
      practise: (/** @type {number[]} */ errors) => this.#practise(errors),
      keep: (/** @type {Side} */ side) => review && keepAsPuzzles(game, review, side),
    };
    const heading = h(
      "div.card",
      h("div", gameHeading(game)),
      review?.whole && !this.#reviewing.isOpening && downloads(game, review.whole),
    );
    fill(this.#aside, heading, review && reviewSummary(review, game, actions));
    this.#graph.show(review, plies);
    if (!this.#practice) this.#showMove();
  }

  #showMove() {
    const { review, game } = this.#reviewing;
    const [ply, { isFlipped }] = [this.#ply, study];
    const [node, verdict] = [game.nodes[ply], review?.verdicts[ply - 1]];
    const marks = new Map();
    if (node.sign && node.last)
      marks.set(node.last[1], { sign: node.sign, kind: verdict?.judgement ?? "good" });
    if (this.#detour) this.#board.show(this.#detour.steps[this.#detour.place], { isFlipped });
    else this.#board.show(node, { marks, isFlipped });
    const arrows = [
      ...arrowOf(verdict?.better[0], "green"),
      ...arrowOf(verdict?.punishment[0], "red"),
    ];
    const own = this.#detour ? [] : [...node.comment.marks, ...arrows];
    this.#board.arrows.set([...own, ...this.#motifArrows(verdict)]);
    this.#bar.show(ply ? verdict?.evaluation : review?.start);
    this.#bar.element.classList.toggle("flipped", isFlipped);
    this.#graph.point(ply);
    fill(this.#verdict, this.#describe(node, verdict));
    this.#moves.show(game, ply);
  }

  /**
   * A motif is drawn where it stands in its line, and in the game if that is at most a move away.
   * @param {Verdict | undefined} verdict
   */
  #motifArrows(verdict) {
    if (!verdict?.motif) return [];
    const { line, plies, arrows } = verdict.motif;
    const isHere = this.#detour
      ? this.#detour.steps === verdict[line] && this.#detour.place === plies - 1
      : plies <= 1;
    return isHere ? arrows : [];
  }

  /**
   * @param {TreeNode} node
   * @param {Verdict | undefined} verdict
   */
  #describe({ number, san, sign, parent }, verdict) {
    const move = parent === null ? "The start" : `${number} ${san}${sign}`;
    const score = h("span.note", verdict?.evaluation.text);
    if (verdict?.praise) {
      const merit = verdict.praise === "sacrifice" ? "a sound sacrifice" : "the only move";
      const title = h("span.good", `${move} is ${merit}`);
      return h("div.verdict", h("h3", title, score), h("p", verdict.words));
    }
    if (!verdict?.words) {
      const advice = "Step through the game, or click the graph. Its dots are the marked moves.";
      return h("div.verdict", h("h3", move, score), h("p.note", advice));
    }
    const { judgement, words, better, punishment, motif, lapse } = verdict;
    const title = judgement
      ? h(
          "span",
          { class: judgement },
          `${move} is ${judgement === "inaccuracy" ? "an" : "a"} ${judgement}`,
        )
      : `${move} comes too late`;
    const again =
      lapse && button("Try it again", () => this.#practise([this.#ply]), { kind: "quiet" });
    const show =
      motif !== null &&
      motif.plies > 0 &&
      button("Show it", () => this.#showMotif(verdict[motif.line], motif), { kind: "quiet" });
    return h(
      "div.verdict",
      h("h3", title, score),
      h("p", words, " ", show, " ", again),
      judgement && this.#line("Better", better),
      this.#line(judgement ? "Punished by" : "The mate", punishment),
    );
  }

  /**
   * @param {string} label
   * @param {Step[]} steps
   */
  #line(label, steps) {
    const moves = clickableLine(steps, (place) => this.#follow(steps, place));
    if (this.#detour?.steps === steps) moves[this.#detour.place].ariaCurrent = "true";
    return (
      steps.length > 0 &&
      h("div.line", { role: "group", "aria-label": label }, h("b", label), moves)
    );
  }

  /** @param {number[]} plies */
  #practise(plies) {
    const lapses = plies.flatMap((ply) => this.#reviewing.review?.verdicts[ply - 1].lapse ?? []);
    if (!lapses.length) return;
    this.#practice?.lesson.stop();
    this.#practice = new Practice(this.#board, lapses, () => this.#go(this.#ply));
    this.#bar.show(undefined);
    fill(this.#verdict, this.#practice.element);
    this.#board.element.scrollIntoView({ block: "nearest" });
  }
}

/**
 * For a game whose tags do not say which side the person had.
 * @param {Tree} game
 * @param {GameReview} review
 * @param {Side} side
 */
async function keepAsPuzzles(game, review, side) {
  const kept = counted(await keepErrors(game, review, side), "error");
  const offer = { label: "Solve", act: () => (location.hash = "puzzles/own") };
  tell(`${kept} kept under Puzzles.`, "news", offer);
}

/**
 * @param {Tree} game
 * @param {WholeReview} review
 */
function downloads(game, { html, pgn }) {
  const page = button("Page", () => downloadGame(game, "html", html), { icon: "download" });
  page.title = "One page that replays this review, for someone who has no Twofold";
  const annotated = button("PGN", async () => downloadGame(game, "pgn", await numberedPgn([pgn])), {
    icon: "download",
  });
  annotated.title = "The game with scores, signs and better lines";
  return h("div.pair", page, annotated);
}
