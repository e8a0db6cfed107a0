// Runs the handler. The page sends the compiled module, then JSON for it, and the networks that
// this worker asks for by the width of their board.

/**
 * What `src/wasm.rs` exports.
 * @typedef {{ memory: WebAssembly.Memory, start(seedHigh: number, seedLow: number): void,
 *   inbox(length: number): number, handle(): void }} Exports
 */

/** @type {WebAssembly.Module} */
let module;
/** @type {Exports} */
let handler;
/** @type {Map<number, Uint8Array>} */
const networks = new Map();
/** @type {string[]} */
const messages = [];
/**
 * The network that the first of those waits for.
 * @type {number | null}
 */
let awaited = null;

/**
 * Addresses cross as signed numbers.
 * @param {number} address
 * @param {number} length
 */
const bytesAt = (address, length) => new Uint8Array(handler.memory.buffer, address >>> 0, length);

/** @param {Uint8Array} bytes */
const deliver = (bytes) => bytesAt(handler.inbox(bytes.length), bytes.length).set(bytes);

/** @param {string} error */
const refuse = (error) => postMessage(JSON.stringify({ error }));

function instantiate() {
  const twofold = {
    now: () => performance.now(),
    /** @type {(address: number, length: number) => void} */
    reply: (address, length) => postMessage(new TextDecoder().decode(bytesAt(address, length))),
    /** @param {number} width */
    deliver_network(width) {
      const network = networks.get(width);
      if (network) return deliver(network);
      // WebAssembly cannot wait, so the message is given up and handled again.
      postMessage((awaited = width));
      throw new Error("the network is not here yet");
    },
  };
  handler = /** @type {Exports} */ (new WebAssembly.Instance(module, { twofold }).exports);
  const [high, low] = crypto.getRandomValues(new Uint32Array(2));
  handler.start(high, low);
}

function handleMessages() {
  while (awaited === null && messages.length) {
    try {
      deliver(new TextEncoder().encode(messages[0]));
      handler.handle();
    } catch (error) {
      instantiate();
      if (awaited !== null) return;
      refuse(`The engine has failed: ${error}`);
    }
    messages.shift();
  }
}

onmessage = ({ data }) => {
  if (typeof data === "string") {
    messages.push(data);
  } else if (awaited === null) {
    module = data;
    instantiate();
  } else {
    if (data.network) networks.set(awaited, data.network);
    else (refuse(data.error), messages.shift());
    awaited = null;
  }
  handleMessages();
};
