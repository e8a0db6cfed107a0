// Runs the handler. The page sends the compiled module, then JSON for it, and the files that this
// worker asks for.

/**
 * What `src/wasm.rs` exports.
 * @typedef {{ memory: WebAssembly.Memory, start(seedHigh: number, seedLow: number): void,
 *   inbox(length: number): number, handle(): void }} Exports
 */

/** @type {WebAssembly.Module} */
let module;
/** @type {Exports} */
let handler;
/** @type {Map<string, Uint8Array>} */
const files = new Map();
/** @type {string[]} */
const messages = [];
/**
 * The file that the first of those waits for.
 * @type {string | null}
 */
let awaited = null;

/**
 * Addresses cross as signed numbers.
 * @param {number} address
 * @param {number} length
 */
const bytesAt = (address, length) => new Uint8Array(handler.memory.buffer, address >>> 0, length);

/** @type {(address: number, length: number) => string} */
const textAt = (address, length) => new TextDecoder().decode(bytesAt(address, length));

/** @param {Uint8Array} bytes */
const deliver = (bytes) => bytesAt(handler.inbox(bytes.length), bytes.length).set(bytes);

/** @param {string} error */
const refuse = (error) => postMessage(JSON.stringify({ error }));

function instantiate() {
  const twofold = {
    now: () => performance.now(),
    /** @type {(address: number, length: number) => void} */
    reply: (address, length) => postMessage(textAt(address, length)),
    /** @type {(address: number, length: number) => void} */
    deliver_file(address, length) {
      const name = textAt(address, length);
      const bytes = files.get(name);
      if (bytes) return deliver(bytes);
      // WebAssembly cannot wait, so the message is given up and handled again.
      postMessage({ wanted: (awaited = name) });
      throw new Error(`${name} is not here yet`);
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
    // A file that could not be had is asked for again.
    for (const [name, bytes] of files) if (!bytes.length) files.delete(name);
  }
}

onmessage = ({ data }) => {
  if (typeof data === "string") {
    messages.push(data);
  } else if (awaited === null) {
    module = data;
    instantiate();
  } else {
    if (data.bytes) files.set(awaited, data.bytes);
    else (refuse(data.error), messages.shift());
    awaited = null;
  }
  handleMessages();
};
