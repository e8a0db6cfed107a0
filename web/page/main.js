// Starts the page, and shows the screen that the address names.

import { byId, h, loaded, tell, withdrawToasts } from "./dom.js";
import { loadCatalogue } from "./names.js";
import { button, guardDoubleClicks } from "./parts/controls.js";
import { applyPreferences, preferencesButton } from "./parts/preferences.js";
import { showUnsaved } from "./parts/unsaved.js";
import { Stopped, store } from "./requests.js";
import { ifPossible } from "./store/journal.js";
import { startStore } from "./store/records.js";
import { loadSettings } from "./store/settings.js";
import { loadVariants } from "./store/variants.js";

/** @type {Record<string, () => Promise<{ create(): AppScreen }>>} */
const MODULES = {
  play: () => import("./screens/play.js"),
  analyse: () => import("./screens/analyse.js"),
  editor: () => import("./screens/editor.js"),
  designer: () => import("./screens/designer.js"),
  review: () => import("./screens/review.js"),
  openings: () => import("./screens/openings.js"),
  opening: () => import("./screens/opening.js"),
  drill: () => import("./screens/drill.js"),
  puzzles: () => import("./screens/puzzles.js"),
  cheversi: () => import("./screens/cheversi.js"),
  games: () => import("./screens/games.js"),
  learn: () => import("./screens/learn.js"),
};

/**
 * The menu's entry for each screen that has none of its own.
 * @type {Record<string, string | undefined>}
 */
const PARENTS = { editor: "analyse", designer: "analyse", opening: "openings", drill: "openings" };
const LINK = /#(game|play)=/;
/** A page that has just been reloaded does not reload itself. */
const RELOAD_PAUSE_MILLISECONDS = 10_000;

/** @type {Map<string, AppScreen>} */
const screens = new Map();
/** @type {AppScreen | undefined} */
let shown;

async function route() {
  // Else a new game would change the address, and open Play again under the person's hands.
  if (!location.hash) history.replaceState(null, "", "#play");
  const { hash } = location;
  if (LINK.test(hash)) return (await loaded(import("./link.js"))).followLink(hash);
  const [wanted, ...details] = hash.slice(1).split("/");
  let name = Object.hasOwn(MODULES, wanted) ? wanted : "play";
  const { create } = await loaded(MODULES[name]()).catch(async (error) => {
    await reloadIfReachable();
    name = "error";
    return { create: () => failureScreen(error) };
  });
  if (hash !== location.hash) return;
  shown?.leave?.();
  const screen = screens.get(name) ?? create();
  screens.set(name, screen);
  shown = screen;
  for (const link of document.querySelectorAll("nav a")) {
    const isHere = link.getAttribute("href") === `#${PARENTS[name] ?? name}`;
    link.ariaCurrent = isHere ? "page" : null;
  }
  const title = name[0].toUpperCase() + name.slice(1);
  document.title = `${title} · Twofold`;
  const heading = h("h1.unseen", `Loading ${title}`);
  document.querySelector("main")?.replaceChildren(heading, screen.element);
  scrollTo(0, 0);
  // Until its records have come, a screen has nowhere to keep what is typed.
  screen.element.inert = true;
  await screen.enter(details).finally(() => {
    if (!heading.isConnected) return;
    heading.textContent = title;
    screen.element.inert = false;
  });
}

/** A module that failed in an outage stays failed until a reload, which loses no work. */
async function reloadIfReachable() {
  const isFirstTry = performance.getEntriesByType("navigation").every((entry) => {
    return Object(entry).type !== "reload" || performance.now() > RELOAD_PAUSE_MILLISECONDS;
  });
  // The server's port may be another's by now, and the address holds the token.
  if (!isFirstTry || !byId("offline").hidden) return;
  if (!(await fetch("main.js").catch(() => null))?.ok) return;
  location.reload();
  await new Promise((resolve) => setTimeout(resolve, RELOAD_PAUSE_MILLISECONDS));
}

/**
 * @param {Error} error
 * @returns {AppScreen}
 */
function failureScreen({ message }) {
  const again = button("Reload", () => location.reload(), { kind: "main" });
  return { element: h("div.loading", h("p", message), again), enter: async () => {} };
}

/** So that every screen still opens if the server or the network goes. */
function fetchTheRest() {
  const parts = [() => import("./parts/new-game.js"), ...Object.values(MODULES)];
  for (const fetchPart of parts) fetchPart().catch(() => {});
}

async function start() {
  const released = store("released", {}).catch((error) => (tell(error.message, "problem"), null));
  await Promise.all([
    startStore().then(() => Promise.all([loadSettings(), loadVariants()])),
    loadCatalogue(),
  ]);
  const inTab = ifPossible(() => sessionStorage.getItem(location.pathname));
  if (!(await released) && !inTab) return;
  await (await loaded(import("./store/migration.js"))).migrate(await released, inTab);
}

/** @param {KeyboardEvent} event */
function obeyShortcut(event) {
  const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z";
  const isModified = !isUndo && (event.ctrlKey || event.metaKey || event.altKey);
  const isTyping =
    event.target instanceof Element &&
    event.target.closest("input:not([type=checkbox]), textarea, select, dialog");
  const keys = shown?.element.inert ? {} : shown?.keys;
  const action = keys?.[isUndo ? "Undo" : event.key];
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

for (const group of document.querySelectorAll("nav div")) {
  group.addEventListener("click", () => group instanceof HTMLElement && group.togglePopover(false));
}
showUnsaved();
guardDoubleClicks();
await start();
applyPreferences();
addEventListener("preferences-change", applyPreferences);
document.querySelector(".top")?.append(preferencesButton());
addEventListener("keydown", obeyShortcut);
addEventListener("hashchange", ({ oldURL }) => {
  // What was said of a link is meant for the screen that it leads to.
  if (!LINK.test(oldURL)) withdrawToasts();
  route();
});
route().finally(() => setTimeout(fetchTheRest, 300));
