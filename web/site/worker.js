// Runs the handler. The first message is the compiled module, and the others are JSON for it.

/**
 * What `src/wasm.rs` exports.
 * @typedef {{ memory: WebAssembly.Memory, seed(high: number, low: number): void,
 *   inbox(length: number): number, handle(): void }} Exports
 */

/** @type {WebAssembly.Module} */
let module;
/** @type {Exports} */
let handler;

/**
 * Addresses cross as signed numbers.
 * @param {number} address
 * @param {number} length
 */
const bytesAt = (address, length) => new Uint8Array(handler.memory.buffer, address >>> 0, length);

function instantiate() {
  const twofold = {
    now: () => performance.now(),
    /** @type {(address: number, length: number) => void} */
    reply: (address, length) => postMessage(new TextDecoder().decode(bytesAt(address, length))),
  };
  handler = /** @type {Exports} */ (new WebAssembly.Instance(module, { twofold }).exports);
  const [high, low] = crypto.getRandomValues(new Uint32Array(2));
  handler.seed(high, low);
}

onmessage = ({ data }) => {
  if (typeof data !== "string") {
    module = data;
    return instantiate();
  }
  try {
    const message = new TextEncoder().encode(data);
    bytesAt(handler.inbox(message.length), message.length).set(message);
    handler.handle();
  } catch (error) {
    postMessage(JSON.stringify({ error: `The engine has failed: ${error}` }));
    instantiate();
  }
};
