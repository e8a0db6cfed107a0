// Asking the handler, which knows the rules, and the storage.

import { Refusal } from "./dom.js";
import { host } from "./host.js";

/** What a job ends with when the page has stopped it. */
export class Stopped extends Error {}

/**
 * @template {Question["type"]} Type
 * @param {Type} type
 * @param {BodyOf<Question, Type>} body
 * @returns {Promise<Answers[Type]>}
 */
export function ask(type, body) {
  return new Promise((resolve, reject) => {
    host.send("ask", { type, ...body }, ({ done, error }) => {
      if (error) reject(new Refusal(error));
      else resolve(/** @type {Answers[Type]} */ (done));
    });
  });
}

/**
 * @template {StorageRequest["type"]} Type
 * @param {Type} type
 * @param {BodyOf<StorageRequest, Type>} body
 */
export function store(type, body) {
  return /** @type {Promise<StorageAnswers[Type]>} */ (host.store({ type, ...body }));
}

/** Runs one job at a time: starting another stops the one before. */
export class JobSlot {
  /** @type {(() => void) | null} */
  #stop = null;

  get isBusy() {
    return this.#stop !== null;
  }

  /**
   * @template {Job["type"]} Type
   * @param {Type} type
   * @param {BodyOf<Job, Type>} body
   * @param {(progress: JobProgress[Type]) => void} [onProgress]
   * @returns {Promise<JobResults[Type]>}
   */
  run(type, body, onProgress) {
    this.stop();
    return new Promise((resolve, reject) => {
      let stopJob = () => {};
      this.#stop = () => {
        stopJob();
        reject(new Stopped());
      };
      stopJob = host.send("start", { type, ...body }, (reply) => {
        if ("progress" in reply)
          return onProgress?.(/** @type {JobProgress[Type]} */ (reply.progress));
        this.#stop = null;
        if (reply.error) reject(new Refusal(reply.error));
        else resolve(/** @type {JobResults[Type]} */ (reply.done));
      });
    });
  }

  stop() {
    this.#stop?.();
    this.#stop = null;
  }
}

/** Runs tasks in turn, so that each starts from what the one before has left. */
export class Queue {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /**
   * @template T
   * @param {() => Promise<T>} task
   */
  add(task) {
    const result = this.#last.then(task);
    this.#last = result.catch(() => {});
    // A promise of its own, so that a failure which the caller ignores still counts as unhandled.
    return result.then((value) => value);
  }
}
