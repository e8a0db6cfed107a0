// How the page looks and sounds.

import { h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { choice, iconButton, openDialog, toggle } from "./controls.js";

const DEFAULTS = { theme: "system", board: "wood", animation: true, sound: true, targets: true };

const SHORTCUTS = {
  "← →": "Previous and next move",
  "↑ ↓": "First and last move",
  f: "Flip the board",
  "l, x, b": "In analysis: the engine, the threat, and play the best move",
  Tab: "To the board, where the arrow keys choose a square and Enter moves",
  "Right drag": "Draw an arrow; red with Shift, blue with Alt",
};

export const preferences = () => recall("preferences", DEFAULTS);

export function applyPreferences() {
  Object.assign(document.documentElement.dataset, preferences());
}

export function preferencesButton() {
  return iconButton("sliders", "Settings", openPreferences);
}

function openPreferences() {
  const { theme, board, animation, sound, targets } = preferences();
  /** @param {keyof typeof DEFAULTS} key */
  const set = (key) => (/** @type {unknown} */ value) => {
    remember("preferences", { ...preferences(), [key]: value });
    applyPreferences();
  };
  const keys = Object.entries(SHORTCUTS).flatMap(([key, words]) => [h("dt", key), h("dd", words)]);
  openDialog(
    "Settings",
    choice("Theme", { system: "As the system", light: "Light", dark: "Dark" }, theme, set("theme")),
    choice("Board", { wood: "Wood", slate: "Slate", moss: "Moss" }, board, set("board")),
    toggle("Animate moves", animation, set("animation")),
    toggle("Show where a piece can go", targets, set("targets")),
    toggle("Sound", sound, set("sound")),
    h("h3", "Keys"),
    h("dl.shortcuts", keys),
  );
}
