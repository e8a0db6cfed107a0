// Asking the handler, which knows the rules, and the storage.

import { Refusal } from "./dom.js";
import { host } from "./host.js";

/** What a job ends with when the page has stopped it. */
export class Stopped extends Error {}

/**
 * @template {keyof Questions} Type
 * @param {Type} type
 * @param {Questions[Type][0]} body
 * @returns {Promise<Questions[Type][1]>}
 */
export function ask(type, body) {
  return new Promise((resolve, reject) => {
    host.send("ask", { type, ...body }, ({ done, error }) => {
      if (error) reject(new Refusal(error));
      else resolve(/** @type {Questions[Type][1]} */ (done));
    });
  });
}

/**
 * @template {keyof StorageRequests} Type
 * @param {Type} type
 * @param {StorageRequests[Type][0]} body
 */
export function store(type, body) {
  return /** @type {Promise<StorageRequests[Type][1]>} */ (host.store({ type, ...body }));
}

/** Runs one job at a time: starting another stops the one before. */
export class JobSlot {
  /** @type {(() => void) | null} */
  #stop = null;

  get isBusy() {
    return this.#stop !== null;
  }

  /**
   * @template {keyof Jobs} Type
   * @param {Type} type
   * @param {Jobs[Type][0]} body
   * @param {(progress: Jobs[Type][2]) => void} [onProgress]
   * @returns {Promise<Jobs[Type][1]>}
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
        if ("progress" in reply) return onProgress?.(/** @type {Jobs[Type][2]} */ (reply.progress));
        this.#stop = null;
        if (reply.error) reject(new Refusal(reply.error));
        else resolve(/** @type {Jobs[Type][1]} */ (reply.done));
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
