// A tab, used as a person uses it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";

export const PATIENCE_MILLISECONDS = Number(process.env.TWOFOLD_PATIENCE ?? 30_000);
export const OPEN_SCREEN = "main h1 + :not([inert])";

/** Waits until `read` gives this value, or a text that matches this pattern. */
export async function eventually(read, expected) {
  for (const end = Date.now() + PATIENCE_MILLISECONDS; ; await sleep(40)) {
    try {
      const found = await read();
      return expected instanceof RegExp
        ? assert.match(found, expected)
        : assert.deepEqual(found, expected);
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

export class Tab {
  constructor(page) {
    this.page = page;
  }

  square(name) {
    return this.page.locator(`[data-square="${name}"]`);
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).last().click();
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true }).last();
  }

  async go(screen) {
    const link = this.page.locator("nav a", { hasText: screen });
    const group = this.page.locator(`nav button:has(+ * > [href="#${screen.toLowerCase()}"])`);
    if (!(await link.isVisible())) await group.click();
    await link.click();
    await this.shows("h1", screen);
  }

  /** Waits until the elements show this text. */
  shows(selector, expected) {
    const read = async () => (await this.page.locator(selector).allTextContents()).join(" ");
    return eventually(read, expected);
  }

  /** Waits until a screen reader would say this of a square. */
  holds(square, words) {
    return eventually(
      () => this.square(square).getAttribute("aria-label"),
      [square, words].filter(Boolean).join(", "),
    );
  }

  /** Waits until all that was done here is stored. */
  async saved() {
    await this.page.locator("html:not([data-unsaved])").waitFor({ state: "attached" });
  }

  arrive() {
    return this.page.locator(OPEN_SCREEN).waitFor({ state: "attached" });
  }

  async reload() {
    await this.page.reload();
    await this.arrive();
  }

  hasMoves(moves) {
    return this.shows(".moves .move", moves);
  }

  async click(from, to) {
    await this.page.locator(`.movable[data-square="${from}"]`).click();
    await this.square(to).click();
  }

  async drag(from, to) {
    const source = from.startsWith("@")
      ? `[data-origin="${from}"]`
      : `.movable[data-square="${from}"]`;
    await this.page.locator(source).dragTo(this.square(to));
  }

  async type(move) {
    await this.field("Type a move").fill(move);
    await this.page.keyboard.press("Enter");
  }

  /** Types moves in turn, for both sides. */
  async play(moves) {
    for (const move of moves.split(" ")) {
      await this.type(move);
      await eventually(
        async () =>
          (await this.page.locator(".moves [aria-current]").allTextContents())
            .join()
            .endsWith(move),
        true,
      );
    }
  }

  async newGame({ game, side = "Two people", fen, clock, level }) {
    await this.press("New game");
    if (game) await this.field("Game").selectOption(game);
    await this.page.getByRole("radio", { name: side }).check();
    if (level) await this.field("Level").fill(level);
    if (fen) {
      await this.page.getByRole("radio", { name: "FEN" }).check();
      await this.page.getByRole("textbox", { name: "FEN" }).fill(fen);
    }
    if (clock) {
      await this.field("Clock").selectOption("other");
      await this.field("Minutes + seconds a move").fill(clock);
    }
    await this.press("Start the game");
    await this.page.locator("dialog").waitFor({ state: "detached" });
  }

  /** Pastes PGN or FEN on the Analyse screen. */
  async paste(text) {
    await this.press("Open");
    await this.field("Paste PGN or FEN").fill(text);
    await this.press("Open");
  }

  async load(text) {
    await this.paste(text);
    await this.page.locator("dialog").waitFor({ state: "detached" });
  }

  async upload(name, buffer) {
    await this.press("Open");
    await this.page
      .locator("dialog input[type=file]")
      .setInputFiles({ name, mimeType: "text/plain", buffer });
  }

  async download(button) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFile(await file.path(), "utf8");
  }
}
