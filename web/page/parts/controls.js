// Buttons, fields and dialogs.

import { fill, h } from "../dom.js";
import { icon } from "./icons.js";

/** @typedef {import("./icons.js").IconName} IconName */
/** @typedef {import("../board/elements.js").Child} Child */

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {{ icon?: IconName, kind?: "main" | "quiet" | "tool" | "danger" }} looks
 */
export function button(label, onclick, looks = {}) {
  const attributes = { type: "button", class: `button ${looks.kind ?? ""}`, onclick };
  return h("button", attributes, looks.icon && icon(looks.icon), h("span", label));
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  const attributes = { type: "button", title: label, "aria-label": label, onclick };
  return h("button.button.bare", attributes, icon(name));
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  control.ariaLabel = label;
  return h("label.field", h("span", label), control);
}

/**
 * @param {Record<string, string> | [string, string][]} choices Each value with its words.
 * @param {string} value
 * @param {(value: string) => void} onChange
 */
export function menu(choices, value, onChange) {
  const entries = Array.isArray(choices) ? choices : Object.entries(choices);
  const options = entries.map(([key, words]) =>
    h("option", { value: key, selected: key === value }, words),
  );
  const select = h("select", options);
  select.addEventListener("change", () => onChange(select.value));
  return select;
}

let radioGroups = 0;

/**
 * A row of choices, of which one is taken.
 * @template {string} Value
 * @param {string} label
 * @param {Record<Value, string>} choices
 * @param {string} value
 * @param {(value: Value) => void} onChange
 */
export function choice(label, choices, value, onChange) {
  const name = `choice-${++radioGroups}`;
  const options = /** @type {[Value, string][]} */ (Object.entries(choices)).map(([key, words]) => {
    const onchange = () => onChange(key);
    const radio = h("input", { type: "radio", name, value: key, checked: key === value, onchange });
    return h("label", radio, h("span", words));
  });
  return h("fieldset.field", h("legend", label), h("div.choice", options));
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(isOn: boolean) => void} onChange
 */
export function toggle(label, checked, onChange) {
  const box = h("input", { type: "checkbox", role: "switch", checked });
  box.addEventListener("change", () => onChange(box.checked));
  return h("label.toggle", box, h("span", label));
}

/**
 * Opens a dialog, which leaves the page when it is closed.
 * @param {string} title
 * @param {(Child | Child[])[]} contents
 */
export function openDialog(title, ...contents) {
  const close = iconButton("cross", "Close", () => dialog.close());
  const header = h("header", h("h2", title), close);
  const dialog = h("dialog", { "aria-label": title }, h("div", header, ...contents));
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("pointerdown", (event) => event.target === dialog && dialog.close());
  addEventListener("hashchange", () => dialog.close(), { once: true });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that is not lightly done.
 * @param {string} question
 * @param {string} detail
 * @param {string} agreement
 * @returns {Promise<boolean>}
 */
export function confirm(question, detail, agreement) {
  const yes = once(button(agreement, () => dialog.close("yes"), { kind: "main" }));
  const no = button("Cancel", () => dialog.close());
  const dialog = openDialog(question, h("p", detail), h("footer", no, yes));
  yes.focus();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/**
 * Replaces a row of buttons, and keeps the keyboard's focus in it or at `fallback`.
 * @param {HTMLElement} row
 * @param {(HTMLButtonElement | false | null)[]} choices
 * @param {HTMLElement | null} [fallback]
 */
export function fillButtons(row, choices, fallback) {
  const buttons = choices.filter((choice) => choice instanceof HTMLElement);
  const place = [...row.children].findIndex((child) => child === document.activeElement);
  const label = row.children[place]?.textContent;
  fill(row, buttons);
  if (place < 0) return;
  const usable = buttons.filter(({ disabled }) => !disabled);
  (usable.find(({ textContent }) => textContent === label) ?? fallback ?? usable[0])?.focus({
    preventScroll: true,
  });
}

/**
 * Makes the second click of a double click count only on the button that got the first, since
 * another may have moved under the pointer; and not at all on one that destroys something.
 */
export function guardDoubleClicks() {
  /** @type {string | null | undefined} */
  let first;
  /** @param {MouseEvent} event */
  const guard = (event) => {
    const pressed = event.target instanceof Element ? event.target.closest("button") : null;
    const name = pressed && (pressed.ariaLabel ?? pressed.textContent);
    if (event.detail <= 1) first = name;
    else if (pressed && (name !== first || pressed.matches(".once"))) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", guard, true);
}

/**
 * Marks a button that a double click must press only once.
 * @param {HTMLButtonElement} element
 */
export function once(element) {
  element.classList.add("once");
  return element;
}

/** A place for the reason why something was refused. */
export const problemLine = () => h("p.problem", { role: "alert" });

/**
 * Runs a task, and says whether it worked. If not, the reason is shown in `line`.
 * @param {HTMLElement} line
 * @param {() => Promise<unknown>} task
 */
export async function attempt(line, task) {
  try {
    await task();
    line.textContent = "";
    return true;
  } catch (error) {
    line.textContent = Object(error).message;
    return false;
  }
}

/**
 * A field for typed moves. A refused move stays in it, with the reason below.
 * @param {(text: string) => Promise<unknown>} onMove
 */
export function moveEntry(onMove, placeholder = "Type a move, as in Nc4 or e3e5") {
  const input = h("input", {
    "aria-label": "Type a move",
    placeholder,
    maxlength: 40,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    oninput: () => (problem.textContent = ""),
  });
  const problem = problemLine();
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const text = input.value.trim();
    if (!text) return;
    input.value = "";
    if (await attempt(problem, () => onMove(text))) return;
    input.value ||= text;
    refused = text;
  }
  let refused = "";
  /** A refusal is about one position, and must go with it. */
  function forget() {
    if (input.value === refused) input.value = "";
    [problem.textContent, refused] = ["", ""];
  }
  return Object.assign(h("form.move-entry", { onsubmit }, input, problem), { forget });
}

/**
 * The buttons that step through a game, and the keys that do the same.
 * @param {Record<"first" | "back" | "forward" | "last" | "flip", () => void>} actions
 */
export function stepper({ first, back, forward, last, flip }) {
  const element = h(
    "div.stepper",
    iconButton("flip", "Flip the board", flip),
    iconButton("first", "First move", first),
    iconButton("back", "Previous move", back),
    iconButton("forward", "Next move", forward),
    iconButton("last", "Last move", last),
  );
  const ends = { Home: first, ArrowUp: first, End: last, ArrowDown: last };
  return { element, keys: { ...ends, ArrowLeft: back, ArrowRight: forward, f: flip } };
}
