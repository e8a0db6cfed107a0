// Fetching the large files, with a progress bar.

import { h } from "./dom.js";

/**
 * `build` fills in the length of each. A host that compresses them tells another, or none.
 * @type {Record<string, number>}
 */
const LENGTHS = {};

/**
 * @param {string} name
 * @param {string} [title] A small file has none, and shows no bar.
 */
export async function fetchWithProgress(name, title) {
  const bytes = new Uint8Array(LENGTHS[name]);
  const bar = h("progress", { max: bytes.length, value: 0 });
  const notice = h("label.download", `Fetching ${title}…`, bar);
  if (title) document.body.append(notice);
  try {
    const response = await fetch(new URL(name, import.meta.url));
    if (!response.ok || !response.body) throw new Error(`the host answers ${response.status}`);
    const reader = response.body.getReader();
    let length = 0;
    for (let part; (part = (await reader.read()).value); length += part.length) {
      if (length + part.length <= bytes.length) bytes.set(part, length);
      bar.value = length + part.length;
    }
    if (length !== bytes.length) throw new Error(`${name} is not that of this version`);
    return bytes;
  } finally {
    notice.remove();
  }
}
