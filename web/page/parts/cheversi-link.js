// A deal of Cheversi inside a link: `#cheversi/1/COUNT/BOARD`. The 1 is the version, and BOARD is the
// first field of a FEN.

import { Refusal, copy, h } from "../dom.js";
import { host } from "../host.js";
import { COUNTS } from "./cheversi-options.js";
import { attempt, button, field, openDialog, problemLine } from "./controls.js";

/** @typedef {{ count: string, deal: string }} SharedDeal */

/**
 * @param {string[]} details The parts of the address after the screen's name.
 * @returns {SharedDeal}
 */
export function readDeal([version, count, ...ranks]) {
  if (version !== "1" || !Object.hasOwn(COUNTS, count) || ranks.length !== 8) {
    throw new Refusal("This link to a deal is damaged or cut short; ask for it again.");
  }
  return { count, deal: ranks.join("/") };
}

/**
 * @param {SharedDeal} shared
 * @param {(shared: SharedDeal) => Promise<void>} onDeal
 */
export function openDealDialog({ count, deal }, onDeal) {
  const hash = `#cheversi/1/${count}/${deal}`;
  // The local server's own address holds its secret, and would open on no other machine.
  const link = host.isStatic ? new URL(hash, location.href).href : hash;
  const advice =
    "Your friend pastes it here, or puts it at the end of any Twofold board's address.";
  const [pasted, problem] = [h("input", { spellcheck: "false" }), problemLine()];
  const open = () =>
    attempt(problem, async () => {
      await onDeal(readDeal(pasted.value.trim().split("cheversi/").at(-1)?.split("/") ?? []));
      dialog.close();
    });
  const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), open());
  const dialog = openDialog(
    "Share a deal",
    h(
      "div.row",
      field("Link to this deal", h("input", { value: link, readonly: true })),
      button("Copy", () => copy(link, "Link"), { icon: "copy" }),
    ),
    !host.isStatic && h("p.note", advice),
    h("form.row", { onsubmit }, field("A friend's link", pasted), button("Open", open)),
    problem,
  );
}
