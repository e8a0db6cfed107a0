// One line of a drill: Twofold plays the other side, and the person has to keep to the theory.

import { Refusal } from "./dom.js";
import { capital, counted, otherSide } from "./names.js";
import { ask } from "./requests.js";
import { missedLines } from "./store/practice.js";

/** @typedef {import("./store/practice.js").MissedLine} MissedLine */

/** A longer line is more than anyone wants to learn by heart. */
const MOST_MOVES = 10;

export class Drilling {
  /** @type {"waiting" | "asking" | "missed" | "over"} */
  state = "waiting";
  /** @type {Tree | null} */
  tree = null;
  /**
   * The keys of the positions that were missed.
   * @type {string[]}
   */
  missed = [];
  #asked = 0;
  /** @type {Facts | null} */
  #facts = null;
  #line;
  #tutor;
  #onChange;

  /**
   * @param {string} pgn The start.
   * @param {MissedLine} line With the moves to a position that was missed before, or with none.
   * @param {string | undefined} firstKey The key of that position.
   * @param {import("./tutor.js").Tutor} tutor
   * @param {() => void} onChange
   */
  constructor(pgn, line, firstKey, tutor, onChange) {
    this.#line = line;
    this.#tutor = tutor;
    this.#onChange = onChange;
    this.firstKey = firstKey;
    tutor.inTurn(async () => {
      const edit = ask("edit", { pgn, path: [], edit: { kind: "play", moves: line.moves } });
      ({ tree: this.tree } = await tutor.unlessStopped(edit));
      tutor.board.show(this.#posed, { isFlipped: line.side === "black" });
      tutor.board.arrows.set([]);
      tutor.say("", "A new line");
      this.#onChange();
      const reply = this.#posed.turn === line.side ? null : await this.#spar(this.place);
      await this.#goOn(reply, firstKey ? "You missed this one before." : "");
    });
  }

  get #nodes() {
    return this.tree?.nodes ?? [];
  }

  get #posed() {
    return this.#nodes[this.#nodes.length - 1];
  }

  /** @returns {Place} */
  get place() {
    return { pgn: this.tree?.pgn ?? "", node: this.#nodes.length - 1 };
  }

  get #card() {
    const moves = this.#nodes.slice(1).map(({ san }) => san);
    return { key: [this.#line.start, ...moves].join(" "), card: { ...this.#line, moves } };
  }

  get #mainMoves() {
    return this.#facts?.book.filter(({ standing }) => standing === "main") ?? [];
  }

  stop() {
    this.#tutor.stop();
  }

  /** @param {string} text */
  attempt(text) {
    return this.#tutor.inTurn(async () => {
      if (this.state === "over" || !this.tree) throw new Refusal("This line is over.");
      const { tree, node } = await this.#tutor.extend(this.tree, this.place.node, [text]);
      const step = tree.nodes[node];
      const known = this.#facts?.book.find(({ san }) => san === step.san);
      this.#enter("waiting");
      this.#tutor.showMove(this.#posed, step);
      if (known?.standing !== "main" && known?.standing !== "sound")
        return this.#refute(step, known);
      const { key } = this.#card;
      if (!this.missed.includes(key)) await missedLines.answer(key, true);
      const reply = await this.#spar({ pgn: tree.pgn, node });
      if (known.standing === "sound" && !reply) {
        this.#tutor.say("good", `${step.san} is sound`);
        await this.#tutor.pause();
        return this.retry(
          `${step.san} is sound, but the theory goes on with ${either(this.#mainMoves)}.`,
        );
      }
      const praise = this.#praise(known);
      this.tree = tree;
      this.#tutor.say("good", `${step.san} is right`, praise);
      this.#onChange();
      await this.#goOn(reply, praise, known.score);
    });
  }

  /** Shows the theory's moves, for the person to play one. */
  reveal() {
    return this.#tutor.inTurn(async () => {
      if (this.state === "over") return;
      await this.#noteMiss();
      const moves = this.#mainMoves;
      this.retry(`The theory plays ${either(moves)}. This position will come back.`);
      const arrows = moves.flatMap(({ san }, rank) => {
        const move = this.#facts?.legal.find((legal) => legal.san === san);
        return move
          ? [{ from: move.from, to: move.to, color: rank ? "green faint" : "green" }]
          : [];
      });
      this.#tutor.board.arrows.set(arrows);
    });
  }

  /** @param {string[]} advice */
  retry(...advice) {
    const words = advice.some(Boolean) ? advice : ["Play a move of the theory."];
    this.#tutor.say("", `${capital(this.#line.side)} to move`, ...words);
    this.#tutor.board.show(this.#posed, { legal: this.#facts?.legal });
    this.#tutor.board.arrows.set([]);
    this.#enter("asking");
  }

  /** @param {Drilling["state"]} state */
  #enter(state) {
    this.state = state;
    this.#onChange();
  }

  /**
   * The other side's move, or null where the theory ends.
   * @param {Place} place
   */
  #spar(place) {
    return this.#tutor.unlessStopped(ask("spar", place));
  }

  /** @param {BookMove} known */
  #praise({ san, standing }) {
    const others = this.#mainMoves.filter((move) => move.san !== san);
    if (standing === "sound")
      return `${san} is sound, though the theory prefers ${either(others)}.`;
    return others.length ? `${san} is theory, as is ${either(others)}.` : `${san} is the move.`;
  }

  /**
   * Replies if it is the other side's turn, and asks for the next move.
   * @param {string | null} reply
   * @param {string} remark
   * @param {string | null} [score]
   */
  async #goOn(reply, remark, score) {
    let warning = "";
    if (this.tree && this.#posed.turn !== this.#line.side) {
      if (!reply || this.#nodes.length >= 2 * MOST_MOVES) return this.#finish(remark, score);
      const { book } = await this.#tutor.unlessStopped(ask("facts", this.place));
      await this.#tutor.pause();
      const { tree, node } = await this.#tutor.extend(this.tree, this.place.node, [reply]);
      this.#tutor.showMove(this.#posed, tree.nodes[node]);
      this.tree = tree;
      const isTrap = book.some(({ san, standing }) => san === reply && standing === "trap");
      const other = capital(otherSide(this.#line.side));
      if (isTrap) warning = `${other} has fallen into a trap with ${reply}. Punish it!`;
    }
    this.#facts = await this.#tutor.unlessStopped(ask("facts", this.place));
    if (!this.#mainMoves.length) {
      // A later theory may no longer have a line that was once missed.
      await missedLines.putAway(this.#card.key);
      return this.#finish(remark, score);
    }
    this.#asked += 1;
    this.retry(remark, warning);
  }

  /**
   * @param {Step} step
   * @param {BookMove | undefined} known
   */
  async #refute(step, known) {
    this.#tutor.say("", `Looking at ${step.san}…`);
    await this.#noteMiss();
    const judged = await this.#tutor.judge(this.place, step.san);
    const isError = Boolean(judged?.verdict.judgement);
    const best = this.#mainMoves[0].score;
    const mild = known?.score
      ? `It scores ${known.score}, where the best move scores ${best}.`
      : judged && "It is playable, but it is not the move to learn.";
    const title = known?.standing === "trap" ? "is a trap" : "leaves the theory";
    this.#tutor.showMiss(step, isError ? judged : null);
    this.#tutor.say("blunder", `${step.san} ${title}`, isError ? judged?.refutation.words : mild);
    this.#enter("missed");
  }

  async #noteMiss() {
    const { key, card } = this.#card;
    if (this.missed.includes(key)) return;
    this.missed.push(key);
    await missedLines.add(key, card);
    await missedLines.answer(key, false);
  }

  /**
   * @param {string} remark
   * @param {string | null} [score]
   */
  #finish(remark, score) {
    const known = this.#asked - this.missed.length;
    this.#tutor.say(
      this.missed.length ? "" : "good",
      "The end of this line",
      remark,
      score && `The score is ${score}.`,
      `You knew ${known} of ${counted(this.#asked, "move")}.`,
    );
    this.#enter("over");
  }
}

/** @param {BookMove[]} moves */
const either = (moves) =>
  new Intl.ListFormat("en-GB", { type: "disjunction" }).format(moves.map(({ san }) => san));
