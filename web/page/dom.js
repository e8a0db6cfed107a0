// What every screen needs of the document: messages, downloads and the clipboard.

import { h } from "./board/elements.js";

export { fill, h, styled, svg } from "./board/elements.js";

/** Why something cannot be done, in words for the person. Any other error is a fault of ours. */
export class Refusal extends Error {
  name = "Refusal";
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Shows a message for a while, with a button if there is something to do about it.
 * @param {string} message
 * @param {"news" | "problem"} kind
 * @param {{ label: string, act: () => unknown }} [offer]
 */
export function tell(message, kind = "news", offer) {
  const toasts = byId("toasts");
  const action = offer && h("button.button.quiet", { onclick: offer.act }, offer.label);
  const toast = h(`p.toast.${kind}`, { onclick: () => toast.remove() }, message, action);
  [...toasts.children].find((shown) => shown.firstChild?.textContent === message)?.remove();
  toasts.append(toast);
  setTimeout(() => toast.remove(), kind === "problem" || offer ? 12_000 : 4000);
}

/** Removes the refusals and offers, since the screen or game that they were about is gone. */
export function withdrawToasts() {
  for (const toast of document.querySelectorAll(".toast.problem, .toast:has(button)"))
    toast.remove();
}

/**
 * Waits for a module. A browser does not ask again for one that has failed, until a reload.
 * @template T
 * @param {Promise<T>} module
 */
export function loaded(module) {
  return module.catch((cause) => {
    console.error(cause);
    const message = "A part of Twofold could not be fetched. Reload once it can be reached again.";
    throw new Refusal(message, { cause });
  });
}

/**
 * Says something to a screen reader alone.
 * @param {string} message
 */
export function announce(message) {
  const announcer = byId("announcer");
  announcer.append(h("p", message));
  if (announcer.children.length > 3) announcer.firstChild?.remove();
}

/**
 * Scrolls a list, but not the page, so that an item is in view.
 * @param {HTMLElement} list
 * @param {Element | null | undefined} item
 */
export function reveal(list, item) {
  if (!item) return;
  const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    list.scrollTop += inner.top - outer.top - outer.height / 2;
  }
}

/**
 * @param {string} name
 * @param {BlobPart} contents
 */
export function download(name, contents) {
  const address = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  h("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/**
 * @param {string} text
 * @param {string} what
 */
export async function copy(text, what) {
  if (!navigator.clipboard)
    throw new Refusal(
      "Without HTTPS this page cannot copy. Select the text, and copy it yourself.",
    );
  await navigator.clipboard.writeText(text);
  tell(`${what} copied.`);
}
