// The host of the static site: the handler runs as WebAssembly in Web Workers.
//
// A search cannot be interrupted without shared memory, and that needs HTTP headers which many hosts
// cannot send. So each job has a worker to itself, and stopping the job ends the worker.

import { byId } from "./dom.js";
import { fetchWithProgress } from "./downloads.js";
import { keepFileOffline, keepOffline } from "./offline.js";
import { shareReview } from "./shared-review.js";
import { store } from "./storage.js";
import { toJson } from "./text.js";

const MOST_IDLE_WORKERS = 2;

// Compiling as it arrives would need the host to know WebAssembly's media type.
const engine = fetchWithProgress("twofold.wasm", "the engine").then((bytes) =>
  WebAssembly.compile(bytes),
);
engine.catch((error) => showFailure(error.message));
keepOffline(engine);

/** @type {Record<string, string | undefined>} */
const NETWORK_TITLES = {
  "networks/eight.tfn": "the engine for 8x8",
  "networks/ten.tfn": "the engine for 10x10",
};

/** @type {Map<string, Promise<{ bytes: Uint8Array } | { error: string }>>} */
const downloads = new Map();

/**
 * All workers share one download. One that has failed is tried again when it is next needed.
 * Meanwhile a game can do without its opening theory, but not without its network.
 * @param {string} name
 */
function download(name) {
  const title = NETWORK_TITLES[name];
  const found =
    downloads.get(name) ??
    fetchWithProgress(name, title).then(
      (bytes) => (keepFileOffline(name), { bytes }),
      ({ message }) => {
        downloads.delete(name);
        if (!title) return { bytes: new Uint8Array() };
        return { error: `Check the connection: ${title} cannot be fetched. (${message})` };
      },
    );
  downloads.set(name, found);
  return found;
}

/** @param {string} cause */
function showFailure(cause) {
  byId("offline").textContent =
    `The engine cannot be loaded. Check the connection and reload, or try a newer browser. (${cause})`;
  byId("offline").hidden = false;
}

/** A worker, which answers its messages in turn. */
class Runner {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {((reply: Reply) => void)[]} */
  #listeners = [];

  constructor() {
    engine.then((module) => this.#worker.postMessage(module));
    this.#worker.onerror = () => showFailure("its worker does not start");
    this.#worker.onmessage = async ({ data }) => {
      if (data.wanted) return this.#worker.postMessage(await download(data.wanted));
      /** @type {Reply} */
      const reply = JSON.parse(data);
      ("progress" in reply ? this.#listeners[0] : this.#listeners.shift())?.(reply);
    };
  }

  /**
   * @param {object} message
   * @param {(reply: Reply) => void} onReply
   */
  send(message, onReply) {
    this.#listeners.push(onReply);
    engine.then(() => this.#worker.postMessage(toJson(message)));
  }

  end() {
    this.#listeners = [];
    this.#worker.terminate();
  }
}

const answerer = new Runner();
/** The last one has worked most recently, and so has the most useful transposition table. */
const idle = [new Runner()];

/** @type {Host} */
export const host = {
  isStatic: true,
  store,
  send(kind, body, onReply) {
    if (kind === "ask") {
      answerer.send({ ask: body }, onReply);
      return () => {};
    }
    const job = /** @type {Job} */ (body);
    if (job.type === "review") return shareReview(job.pgn, onReply);
    const runner = idle.pop() ?? new Runner();
    if (!idle.length) idle.push(new Runner());
    runner.send({ start: body }, (reply) => {
      if (!("progress" in reply) && idle.push(runner) > MOST_IDLE_WORKERS) idle.shift()?.end();
      onReply(reply);
    });
    return () => runner.end();
  },
};
