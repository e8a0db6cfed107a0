// How the page looks and sounds.

import { h } from "../dom.js";
import { recall, remember } from "../store/settings.js";
import { choice, iconButton, openDialog, toggle } from "./controls.js";

const DEFAULTS = {
  theme: "system",
  board: "wood",
  animation: true,
  sound: true,
  targets: true,
  ranks: "0",
};

const SHORTCUTS = {
  "← →": "Previous and next move",
  "↑ ↓": "First and last move",
  f: "Flip the board",
  "l, x, b": "In analysis: the engine, the threat, and play the best move",
  "h, n": "In a puzzle or a drill: a hint, and the next one",
  "Ctrl+Z": "Undo a deletion, a promoted line or a change in the editor",
  Tab: "To the board, where the arrow keys choose a square and Enter moves",
  "Right drag": "Draw an arrow; red with Ctrl or Shift, blue with Alt, yellow with both",
};

export const preferences = () => recall("preferences", DEFAULTS);

export function applyPreferences() {
  Object.assign(document.documentElement.dataset, preferences());
}

export function preferencesButton() {
  return iconButton("sliders", "Settings", openPreferences);
}

/** @param {() => void} [onChange] */
export function rankChoice(onChange) {
  const numberings = { 0: "0 to 9, for XBoard", 1: "1 to 10, as shown" };
  return choice("Ten ranks in PGN", numberings, preferences().ranks, (ranks) => {
    remember("preferences", { ranks });
    onChange?.();
  });
}

function openPreferences() {
  const { theme, board, animation, sound, targets } = preferences();
  /** @param {keyof typeof DEFAULTS} key */
  const set = (key) => (/** @type {unknown} */ value) => {
    remember("preferences", { [key]: value });
  };
  const keys = Object.entries(SHORTCUTS).flatMap(([key, words]) => [h("dt", key), h("dd", words)]);
  openDialog(
    "Settings",
    choice("Theme", { system: "As the system", light: "Light", dark: "Dark" }, theme, set("theme")),
    choice("Board", { wood: "Wood", slate: "Slate", moss: "Moss" }, board, set("board")),
    toggle("Animate moves", animation, set("animation")),
    toggle("Show where a piece can go", targets, set("targets")),
    toggle("Sound", sound, set("sound")),
    rankChoice(),
    h("h3", "Keys"),
    h("dl.shortcuts", keys),
  );
}
