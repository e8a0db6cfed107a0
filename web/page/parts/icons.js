// Small line drawings for buttons.

import { svg } from "../dom.js";

const PATHS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-8 7 8 7",
  forward: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  flip: "M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4",
  undo: "M9 4L4 9l5 5M4 9h10.5a5.5 5.5 0 010 11H9",
  hint: "M9.5 17c0-3-3.5-3.5-3.5-8a6 6 0 0112 0c0 4.5-3.5 5-3.5 8zM10 20.5h4",
  flag: "M6 21V4M6 5c4-3 8 3 13 0v9c-5 3-9-3-13 0",
  equal: "M5 9h14M5 15h14",
  plus: "M12 5v14M5 12h14",
  cross: "M6 6l12 12M18 6L6 18",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  sliders: "M4 7h16M4 12h16M4 17h16M9 5v4M16 10v4M8 15v4",
  target: "M12 5a7 7 0 100 14 7 7 0 000-14M12 2v6M12 16v6M2 12h6M16 12h6",
  folder: "M3 6h6l2 3h10v10H3z",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  save: "M5 4h11l3 3v13H5zM8 4v5h7M8 20v-6h8v6",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  play: "M7 4l12 8-12 8z",
  graph: "M3 16l5-7 4 8 4-12 5 7",
  lens: "M10 4a6 6 0 100 12 6 6 0 000-12M15 15l5 5",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  link: "M9 15l6-6M11 6l1-1a4.5 4.5 0 017 7l-1 1M13 18l-1 1a4.5 4.5 0 01-7-7l1-1",
  again: "M20 4v5h-5M19.5 9A8 8 0 1020 13",
  up: "M12 20V5M6 11l6-6 6 6",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
