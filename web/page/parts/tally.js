// How some games have ended, as a bar.

import { h, styled } from "../dom.js";

/** A smaller part has no room for its number. */
const LEAST_LABELLED = 0.18;

/** @param {Tally} tally */
export function tallyBar({ white, draws, black }) {
  const finished = white + draws + black;
  const parts = Object.entries({ white, draw: draws, black }).map(([name, share]) => {
    const label = share >= LEAST_LABELLED * finished && `${Math.round((100 * share) / finished)}%`;
    return share > 0 && styled(h(`span.${name}`, label), { share });
  });
  const title = `White won ${white}, Black ${black}, and ${draws} were drawn`;
  return finished > 0 && h("span.chances", { role: "img", title, "aria-label": title }, parts);
}
