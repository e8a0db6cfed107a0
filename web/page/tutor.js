// What a puzzle and a drill share: a board on which a move is asked for, and a coach's words.

import { arrowOf } from "./board/arrows.js";
import { fill, h } from "./dom.js";
import { JobSlot, Queue, Stopped, ask } from "./requests.js";
import { pathTo } from "./paths.js";
import { soundMove } from "./parts/sound.js";

/** Long enough to see one move before the next is made. */
const PAUSE_MILLISECONDS = 450;

/** One exercise. Once it is stopped, whatever it has under way ends with `Stopped`. */
export class Tutor {
  #turns = new Queue();
  #job = new JobSlot();
  #isStopped = false;
  #words;

  /**
   * @param {import("./board/board.js").Board} board
   * @param {HTMLElement} words
   */
  constructor(board, words) {
    this.board = board;
    this.#words = words;
  }

  stop() {
    this.#isStopped = true;
    this.#job.stop();
  }

  /**
   * @template T
   * @param {Promise<T>} promise
   */
  async unlessStopped(promise) {
    const value = await promise;
    if (this.#isStopped) throw new Stopped();
    return value;
  }

  /**
   * What the person does during the other side's move waits for its turn.
   * @param {() => Promise<unknown> | void} task
   */
  inTurn(task) {
    const run = () => this.unlessStopped(Promise.resolve()).then(task);
    return this.#turns.add(run).catch((error) => {
      if (!(error instanceof Stopped)) throw error;
    });
  }

  pause() {
    return this.unlessStopped(new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS)));
  }

  /**
   * @param {"good" | "blunder" | ""} kind
   * @param {string} title
   * @param {(string | false | null | undefined)[]} sentences
   */
  say(kind, title, ...sentences) {
    fill(this.#words, h("h3", { class: kind }, title), h("p", sentences.filter(Boolean).join(" ")));
  }

  /**
   * A game with some more moves after one of its nodes, and where they lead.
   * @param {Tree} tree
   * @param {number} node
   * @param {string[]} moves
   */
  async extend(tree, node, moves) {
    const change = { pgn: tree.pgn, path: pathTo(tree, node) };
    const edit = ask("edit", { ...change, edit: { kind: "play", moves } });
    const changed = await this.unlessStopped(edit);
    return { tree: changed.tree, node: changed.node ?? node };
  }

  /**
   * @param {Diagram} before
   * @param {Step} step
   */
  showMove(before, step) {
    this.board.show(step);
    this.board.arrows.set([]);
    soundMove(before, step);
  }

  /**
   * The review's view of a move. There is none while the static site cannot fetch its engine.
   * @param {Place} place
   * @param {string} text
   */
  judge(place, text) {
    return this.unlessStopped(this.#job.run("judge", { ...place, text }).catch(() => null));
  }

  /**
   * Leaves a wrong move on the board, with an arrow for the answer to it.
   * @param {Step} step
   * @param {Judged | null} judged
   */
  showMiss(step, judged) {
    const sign = { sign: "✗", kind: "blunder" };
    this.board.show(step, { marks: new Map(step.last && [[step.last[1], sign]]) });
    this.board.arrows.set(arrowOf(judged?.refutation.reply ?? undefined, "red"));
  }
}
