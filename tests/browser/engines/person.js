// A tab under WebDriver, used as a person uses it: with the browser's own pointer and keys.

import assert from "node:assert/strict";
import { Button, Key } from "selenium-webdriver";
import { OPEN_SCREEN, eventually } from "../tab.js";

const square = (name) => `[data-square="${name}"]`;

/** Runs in the page. The last usable element of this name, in the open dialog if there is one. */
function findInPage(selector, name) {
  const nameOf = (element) =>
    element.getAttribute("aria-label") ?? (element.labels?.[0] ?? element).textContent.trim();
  const scope = document.querySelector("dialog[open]") ?? document;
  return [...scope.querySelectorAll(selector)]
    .filter((element) => element.getClientRects().length && !element.disabled)
    .filter((element) => !element.closest("[inert]"))
    .findLast((element) => name === null || nameOf(element) === name);
}

/** Runs in the page. */
function watchInPage() {
  window.faults = [];
  addEventListener("error", ({ message }) => window.faults.push(message));
  addEventListener("securitypolicyviolation", (event) => window.faults.push(event.blockedURI));
  addEventListener("unhandledrejection", ({ reason, defaultPrevented }) => {
    if (!defaultPrevented && reason?.name !== "Refusal") window.faults.push(String(reason));
  });
}

export class Person {
  constructor(driver) {
    this.driver = driver;
  }

  run(script, ...values) {
    return this.driver.executeScript(script, ...values);
  }

  async open(address) {
    await this.driver.get(address);
    await this.#arrive();
  }

  async reload() {
    await this.hasMetNoFault();
    await this.driver.navigate().refresh();
    await this.#arrive();
  }

  async #arrive() {
    await this.shows(OPEN_SCREEN, /./);
    await this.run(watchInPage);
  }

  async hasMetNoFault() {
    assert.deepEqual(await this.run(() => window.faults), []);
  }

  /** Waits for an element and uses it, again if the page replaced it in between. */
  async #use(selector, name, use) {
    await eventually(async () => {
      const element = await this.run(findInPage, selector, name);
      assert(element, `there is no ${selector} ${name ?? ""}`);
      await use(element);
    }, undefined);
  }

  click(selector, name = null) {
    return this.#use(selector, name, (element) => element.click());
  }

  press(name) {
    return this.click("button", name);
  }

  /** A radio button or a switch. */
  tick(name) {
    return this.click("input[type=radio], input[type=checkbox]", name);
  }

  choose(label, value) {
    return this.#use("select", label, (menu) =>
      menu.findElement({ css: `option[value="${value}"]` }).click(),
    );
  }

  async write(label, text) {
    await this.click("input, textarea", label);
    await this.driver.switchTo().activeElement().sendKeys(text);
  }

  keys(...keys) {
    return this.driver
      .actions({ async: true })
      .sendKeys(...keys)
      .perform();
  }

  async go(screen) {
    await this.click("nav a", screen);
    await this.shows("main h1", screen);
  }

  /** Waits until the elements show this text. */
  shows(selector, expected) {
    const read = (selector) =>
      [...document.querySelectorAll(selector)].map(({ textContent }) => textContent).join(" ");
    return eventually(() => this.run(read, selector), expected);
  }

  /** Waits until the last such element has this attribute or, failing that, this property. */
  has(selector, key, expected) {
    const read = (selector, key) => {
      const element = [...document.querySelectorAll(selector)].at(-1);
      return element?.getAttribute(key) ?? element?.[key];
    };
    return eventually(() => this.run(read, selector, key), expected);
  }

  /** Waits until a screen reader would say this of a square. */
  holds(name, words) {
    return this.has(square(name), "aria-label", `${name}, ${words}`);
  }

  hasMoves(moves) {
    return this.shows(".moves .move", moves);
  }

  clickSquare(name) {
    return this.click(square(name));
  }

  async move(from, to) {
    await this.click(`.movable${square(from)}`);
    await this.clickSquare(to);
  }

  drag(from, to) {
    const source = from.startsWith("@") ? `[data-origin="${from}"]` : `.movable${square(from)}`;
    return this.#carry(source, to, Button.LEFT);
  }

  async sketch(from, to, key) {
    await this.driver.actions().keyDown(key).perform();
    await this.#carry(square(from), to, Button.RIGHT);
    await this.driver.actions().keyUp(key).perform();
  }

  #carry(source, to, button) {
    return this.#use(source, null, async (origin) => {
      const target = await this.driver.findElement({ css: square(to) });
      await this.run(() => document.querySelector(".board").scrollIntoView({ block: "nearest" }));
      await this.driver
        .actions({ async: true })
        .move({ origin, duration: 0 })
        .press(button)
        .move({ origin: target, duration: 0 })
        .release(button)
        .perform();
    });
  }

  type(move) {
    return this.write("Type a move", move + Key.ENTER);
  }

  async newGame(game, side) {
    await this.press("New game");
    await this.choose("Game", game);
    await this.tick(side);
    await this.press("Start the game");
    await this.shows("dialog", "");
  }
}
