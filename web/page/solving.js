// One puzzle, from the opponent's error to its last move.

import { Refusal } from "./dom.js";
import { capital, otherSide } from "./names.js";
import { JobSlot, ask } from "./requests.js";

/**
 * `played` is set for an error of a reviewed game, which any good move mends. A hint makes the
 * result a draw, and the first miss a loss.
 * @typedef {{ exercise: Exercise, played?: string, wasHinted?: boolean, onHint?: () => void,
 *   onResult?: (result: PersonsResult) => Promise<void> }} Task
 */

export class Solving {
  /** @type {"waiting" | "asking" | "missed" | "over"} */
  state = "waiting";
  /**
   * The start, and the moves that may be seen so far.
   * @type {Step[]}
   */
  line = [];
  /** Which of them is on the board. */
  place = 0;
  /** @type {PersonsResult} */
  #result;
  #isReported = false;
  /** At this turn. */
  #hints = 0;
  /** @type {Step[]} */
  #solution = [];
  /** @type {LegalMove[]} */
  #legal = [];
  /**
   * With the person's tries as variations, and the node of the position that is asked about.
   * @type {{ tree: Tree, node: number } | null}
   */
  #game = null;
  /** @type {MotifDrawing | null} */
  #motif = null;
  #explaining = new JobSlot();
  /**
   * The review's verdict on the opponent's error, which is sought while the person thinks.
   * @type {Promise<Verdict | undefined>}
   */
  #explained = Promise.resolve(undefined);
  #task;
  #tutor;
  #onChange;

  /**
   * @param {Task} task
   * @param {import("./tutor.js").Tutor} tutor
   * @param {() => void} onChange
   */
  constructor(task, tutor, onChange) {
    this.#task = task;
    this.#tutor = tutor;
    this.#onChange = onChange;
    this.#result = task.wasHinted ? "draw" : "win";
    tutor.inTurn(() => this.#pose());
  }

  get #board() {
    return this.#tutor.board;
  }

  get #wanted() {
    return this.#solution[this.line.length];
  }

  get #posed() {
    return this.line[this.line.length - 1];
  }

  get tree() {
    return this.#game?.tree;
  }

  /** The node at which the solver first moves. */
  get start() {
    return this.#task.exercise.start;
  }

  stop() {
    this.#tutor.stop();
    this.#explaining.stop();
  }

  /** @param {string} text */
  attempt(text) {
    return this.#tutor.inTurn(async () => {
      if (this.state === "over" || !this.#game) throw new Refusal("This puzzle is over.");
      const { tree, node } = this.#game;
      const tried = await this.#tutor.extend(tree, node, [text]);
      const step = tried.tree.nodes[tried.node];
      this.#enter("waiting");
      this.#tutor.showMove(this.#posed, step);
      if (step.san === this.#wanted.san) return this.#advance(step, tried);
      this.#game = { tree: tried.tree, node };
      if (step.san.endsWith("#")) return this.#finish([...this.line, step]);
      await this.#refute(step);
    });
  }

  /** The idea first, and then the piece. */
  hint() {
    return this.#tutor.inTurn(() => {
      if (this.state === "over") return;
      this.#lower("draw");
      this.#task.onHint?.();
      const isFirst = this.#hints++ === 0 && this.line.length === this.start + 1;
      this.retry(isFirst ? this.#task.exercise.idea : "Move the piece in the ring.");
      const [from] = this.#wanted.last ?? [];
      if (!isFirst && from) this.#board.arrows.set([{ from, to: from, color: "green" }]);
    });
  }

  giveUp() {
    return this.#tutor.inTurn(async () => {
      if (this.state === "over") return;
      this.#lower("loss");
      this.#enter("waiting");
      this.go(Infinity);
      this.#tutor.say("", "The solution");
      while (this.line.length <= this.#task.exercise.end) {
        await this.#tutor.pause();
        this.#tutor.showMove(this.#posed, this.#wanted);
        this.place = this.line.push(this.#wanted) - 1;
      }
      const best = this.#task.played && `The best move is ${this.#posed.san}.`;
      await this.#finish(this.line, "That is the solution", best);
    });
  }

  /** @param {string} [advice] */
  retry(advice) {
    const { played } = this.#task;
    const task = played ? `The game went ${played}. Find a better move.` : "Find the best move.";
    this.#tutor.say("", `${capital(this.#posed.turn)} to move`, advice ?? task);
    this.state = "asking";
    this.go(Infinity);
  }

  /** @param {number} wanted */
  go(wanted) {
    if (!this.line.length) return;
    if (this.state === "missed") return this.retry();
    this.place = Math.max(0, Math.min(wanted, this.line.length - 1));
    const isAsked = this.state === "asking" && this.place === this.line.length - 1;
    this.#board.show(this.line[this.place], { legal: isAsked ? this.#legal : [] });
    const motif = this.#motif;
    const isHere = motif?.plies === this.place - this.start;
    this.#board.arrows.set(motif && isHere ? motif.arrows : []);
    this.#onChange();
  }

  flip() {
    this.#board.show(this.#board.diagram, { isFlipped: !this.#board.isFlipped });
    if (this.state !== "waiting") this.go(this.place);
  }

  /** @param {Solving["state"]} state */
  #enter(state) {
    this.state = state;
    this.#onChange();
  }

  async #pose() {
    const { pgn, start } = this.#task.exercise;
    const looking = ask("edit", { pgn, path: [], edit: { kind: "look" } });
    const { tree } = await this.#tutor.unlessStopped(looking);
    [this.#solution, this.line, this.#game] = [tree.nodes, [tree.nodes[0]], { tree, node: 0 }];
    const { turn } = tree.nodes[start];
    this.#board.show(tree.nodes[0], { isFlipped: turn === "black" });
    this.#board.arrows.set([]);
    this.#tutor.say("", `${capital(turn)} to move`);
    if (!this.#task.played) {
      const judging = this.#explaining.run("judge", { pgn, node: 0, text: tree.nodes[1].san });
      this.#explained = judging.catch(() => null).then((judged) => judged?.verdict);
    }
    if (start > 0) await this.#reply();
    await this.#ask();
  }

  async #reply() {
    if (!this.#game) return;
    await this.#tutor.pause();
    const { tree, node } = this.#game;
    this.#game = { tree, node: tree.nodes[node].children[0] };
    this.#tutor.showMove(this.#posed, this.#wanted);
    this.line.push(this.#wanted);
  }

  /** @param {string} [advice] */
  async #ask(advice) {
    if (!this.#game) return;
    const { tree, node } = this.#game;
    const facts = await this.#tutor.unlessStopped(ask("facts", { pgn: tree.pgn, node }));
    [this.#legal, this.#hints] = [facts.legal, 0];
    this.retry(advice);
  }

  /**
   * @param {Step} step
   * @param {{ tree: Tree, node: number }} game
   */
  async #advance(step, game) {
    this.#game = game;
    this.place = this.line.push(step) - 1;
    if (this.place === this.#task.exercise.end) return this.#finish(this.line);
    this.#tutor.say("good", `${step.san} is right`);
    await this.#reply();
    await this.#ask(`${step.san} was right. Go on.`);
  }

  /** @param {Step} step */
  async #refute(step) {
    if (!this.#game) return;
    const { played } = this.#task;
    this.#tutor.say("", `Looking at ${step.san}…`);
    const place = { pgn: this.#game.tree.pgn, node: this.#game.node };
    const judged = await this.#tutor.judge(place, step.san);
    if (played && judged && !judged.verdict.judgement && step.san !== played) {
      const best = `${step.san} is good too. The best is ${this.#wanted.san}.`;
      return this.#finish([...this.line, step], undefined, best);
    }
    const isNear = !played && judged?.refutation.wins;
    this.#lower(isNear ? "draw" : "loss");
    this.#tutor.showMiss(step, judged);
    if (isNear) this.#tutor.say("", `${step.san} wins too`, "But there is a stronger move.");
    else {
      const title = step.san === played ? "is the move of the game" : "is not it";
      this.#tutor.say("blunder", `${step.san} ${title}`, judged?.refutation.words);
    }
    this.#enter("missed");
  }

  /** @param {PersonsResult} result */
  #lower(result) {
    if (this.#result !== "loss") this.#result = result;
    if (result === "loss") this.#report();
  }

  #report() {
    if (!this.#isReported) this.#task.onResult?.(this.#result);
    this.#isReported = true;
  }

  /**
   * The line goes on as far as it is known, so that the point of the last move can be seen.
   * @param {Step[]} line
   * @param {string} [title]
   * @param {string} [remark]
   */
  async #finish(line, title, remark) {
    const titles = { win: "Solved!", draw: "Solved, with help", loss: "Solved in the end" };
    const kind = !title && this.#result !== "loss" ? "good" : "";
    this.#report();
    this.#tutor.say(kind, title ?? titles[this.#result], remark);
    [this.line, this.state] = [agree(this.#solution, line) ? this.#solution : line, "over"];
    this.go(line.length - 1);
    this.#explained.then((verdict) =>
      this.#tutor.inTurn(() => {
        if (verdict?.motif?.line !== "punishment") return;
        // The review may have found another defence, of which its sentence must not speak.
        const punished = [...line.slice(0, 2), ...verdict.punishment];
        if (!agree(punished, line.slice(0, 2 + Math.max(1, verdict.motif.plies)))) return;
        const error = `${capital(otherSide(line[1].turn))}'s ${line[1].san} was the error.`;
        this.#tutor.say(kind, title ?? titles[this.#result], error, verdict.words);
        [this.line, this.#motif] = [agree(punished, line) ? punished : line, verdict.motif];
        this.go(this.place);
      }),
    );
  }
}

/**
 * @param {Step[]} line
 * @param {Step[]} beginning
 */
const agree = (line, beginning) => beginning.every(({ san }, ply) => line[ply]?.san === san);
