// Starts the page, and shows the screen that the address names.

import { byId, h, tell } from "./dom.js";
import { loadMemory } from "./memory.js";
import { loadCatalogue } from "./names.js";
import { applyPreferences, preferencesButton } from "./parts/preferences.js";
import { Stopped } from "./requests.js";

/** @type {Record<string, () => Promise<{ create(): AppScreen }>>} */
const MODULES = {
  play: () => import("./screens/play.js"),
  analyse: () => import("./screens/analyse.js"),
  editor: () => import("./screens/editor.js"),
  review: () => import("./screens/review.js"),
  cheversi: () => import("./screens/cheversi.js"),
  games: () => import("./screens/games.js"),
  learn: () => import("./screens/learn.js"),
};

/** @type {Map<string, AppScreen>} */
const screens = new Map();
/** @type {AppScreen | undefined} */
let shown;

async function route() {
  const { hash } = location;
  if (hash.startsWith("#game=")) return (await import("./link.js")).followLink(hash);
  const name = Object.hasOwn(MODULES, hash.slice(1)) ? hash.slice(1) : "play";
  const { create } = await MODULES[name]();
  if (hash !== location.hash) return;
  shown?.leave?.();
  const screen = screens.get(name) ?? create();
  screens.set(name, screen);
  shown = screen;
  for (const link of document.querySelectorAll("nav a")) {
    const isHere = link.getAttribute("href") === `#${name === "editor" ? "analyse" : name}`;
    link.ariaCurrent = isHere ? "page" : null;
  }
  const title = name[0].toUpperCase() + name.slice(1);
  document.title = `${title} · Twofold`;
  document.querySelector("main")?.replaceChildren(h("h1.unseen", title), screen.element);
  scrollTo(0, 0);
  await screen.enter();
}

/** @param {KeyboardEvent} event */
function obeyShortcut(event) {
  const isModified = event.ctrlKey || event.metaKey || event.altKey;
  const isTyping =
    event.target instanceof Element &&
    event.target.closest("input:not([type=checkbox]), textarea, select, dialog");
  const action = shown?.keys?.[event.key];
  if (action && !isModified && !isTyping && !event.defaultPrevented) {
    event.preventDefault();
    action();
  }
}

// Every refusal that no screen shows in place is said here, so that none is silent.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Stopped) return event.preventDefault();
  tell(event.reason?.message ?? String(event.reason), "problem");
});
addEventListener("offline-change", (event) => {
  byId("offline").hidden = !(event instanceof CustomEvent && event.detail);
});

await Promise.all([loadMemory(), loadCatalogue()]);
applyPreferences();
document.querySelector(".top")?.append(preferencesButton());
addEventListener("keydown", obeyShortcut);
addEventListener("hashchange", route);
route();
