// The host of `twofold web`: a WebSocket to the server. The static site replaces this file.

import { Refusal } from "./dom.js";

const RETRY_MILLISECONDS = 700;

/**
 * What has not been answered yet. The server keeps no state between messages, so after a break
 * these are simply sent again.
 * @type {Map<number, { text: string, onReply: (reply: Reply) => void }>}
 */
const pending = new Map();
let lastId = 0;
let socket = connect();

function connect() {
  const address = new URL("socket", location.href);
  address.protocol = "ws:";
  const opened = new WebSocket(address);
  opened.onopen = () => {
    dispatchEvent(new CustomEvent("offline-change", { detail: false }));
    for (const { text } of pending.values()) opened.send(text);
  };
  opened.onmessage = ({ data }) => {
    /** @type {Reply} */
    const reply = JSON.parse(data);
    const request = pending.get(reply.id);
    if (!("progress" in reply)) pending.delete(reply.id);
    request?.onReply(reply);
  };
  opened.onclose = () => {
    dispatchEvent(new CustomEvent("offline-change", { detail: true }));
    setTimeout(() => (socket = connect()), RETRY_MILLISECONDS);
  };
  return opened;
}

/** @param {string} text */
function transmit(text) {
  if (socket.readyState === WebSocket.OPEN) socket.send(text);
}

/** The server's limit, at which it hangs up. */
const LARGEST_MESSAGE = 16 << 20;

/**
 * @param {"ask" | "start" | "store"} kind
 * @param {object} body
 * @param {(reply: Reply) => void} onReply
 */
function send(kind, body, onReply) {
  const id = ++lastId;
  const text = JSON.stringify({ id, [kind]: body });
  if (text.length > LARGEST_MESSAGE / 3 && new Blob([text]).size > LARGEST_MESSAGE) {
    onReply({ id, error: "This is over the limit of 16 MB for one message." });
  } else {
    pending.set(id, { text, onReply });
    transmit(text);
  }
  return () => {
    if (pending.delete(id)) transmit(JSON.stringify({ id, stop: null }));
  };
}

/** @type {Host} */
export const host = {
  isStatic: false,
  send,
  store: (request) =>
    new Promise((resolve, reject) => {
      send("store", request, ({ done, error }) =>
        error ? reject(new Refusal(error)) : resolve(done),
      );
    }),
};
