// Bringing PGN and FEN onto the analysis board: typed, pasted, chosen or dropped.

import { Refusal, h } from "../dom.js";
import { readGames } from "../files.js";
import { counted } from "../names.js";
import { JobSlot } from "../requests.js";
import { study } from "../study.js";
import { chooseGame, openFound } from "./chooser.js";
import { readingOptions } from "./reading-options.js";
import { attempt, button, field, openDialog, problemLine } from "./controls.js";

/** @typedef {{ options: Record<string, string>, onProgress: (count: number) => void }} Reading */

const reading = new JobSlot();

export function openImport() {
  const text = h("textarea.code", { rows: 9, spellcheck: "false" });
  const picker = h("input", { type: "file", hidden: true });
  const progress = h("span.note", { role: "status" });
  const problem = problemLine();
  /** @type {Record<string, string>} */
  const options = {};
  /** @param {() => Promise<void>} open */
  const submit = async (open) => {
    if (await attempt(problem, open)) dialog.close();
    [progress.textContent, picker.value] = ["", ""];
  };
  /** @param {number} count */
  const onProgress = (count) => (progress.textContent = `${counted(count, "game")} so far…`);
  picker.onchange = () => {
    const [file] = picker.files ?? [];
    if (file) submit(() => openFile(file, file.name, { options, onProgress }));
  };
  const actions = h(
    "footer",
    progress,
    button("Choose a file", () => picker.click(), { icon: "folder" }),
    button("Open", () => submit(() => openText(text.value, { options, onProgress })), {
      kind: "main",
    }),
  );
  const dialog = openDialog(
    "Open games or a position",
    field("Paste PGN or FEN", text),
    picker,
    problem,
    readingOptions(options),
    actions,
  );
  dialog.addEventListener("close", () => reading.stop());
  text.focus();
}

/**
 * @param {string} text
 * @param {Reading} [how]
 */
export function openText(text, how) {
  return openFile(new Blob([text]), "games.pgn", how);
}

/**
 * @param {Blob} file
 * @param {string} name
 * @param {Reading} [how]
 */
async function openFile(file, name, how) {
  await study.restore();
  const { variant, unicorn } = study.tree;
  const found = await readGames(file, { like: { variant, unicorn }, ...how, slot: reading });
  await openAmong(found, name);
}

/**
 * Opens the only game, or offers the choice among several.
 * @param {Found[]} found
 * @param {string} name
 * @param {StoredFile | null} stored The file, if it is one of the stored games.
 */
export async function openAmong(found, name, stored = null) {
  const [first = { error: "There is no game or position in this." }] = found;
  if (found.length > 1 && found.some((entry) => "game" in entry))
    chooseGame({ name, found, index: -1 });
  else if ("error" in first) throw new Refusal(first.error);
  else await openFound(first.game, { stored });
}

/**
 * Lets a screen take a dropped file, or text pasted outside any field.
 * @param {HTMLElement} screen
 */
export function acceptDrops(screen) {
  screen.addEventListener("dragover", (event) => event.preventDefault());
  screen.addEventListener("drop", (event) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    openFile(file, file.name);
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    const isTyping = target instanceof Element && target.closest("input, textarea, dialog");
    if (screen.isConnected && !isTyping) openText(clipboardData?.getData("text") ?? "");
  });
}
