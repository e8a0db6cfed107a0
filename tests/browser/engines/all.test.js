// Every main path in Firefox and WebKit, and on each host.
//
// TWOFOLD names the binary and TWOFOLD_SITE the built site. Arguments name fewer engines.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { FileServer } from "../file-server.js";
import { SITE, Server } from "../harness.js";
import { ENGINES, launch } from "./browsers.js";
import { FIREFOX_PATHS, PATHS } from "./paths.js";
import { Person } from "./person.js";

assert(SITE, "name the built site with TWOFOLD_SITE");
const HOSTS = { "twofold web": () => new Server(), "the static site": () => new FileServer(SITE) };
/** Each engine walks every path on one host, and on the other those that test its storage and workers. */
const MAIN_HOSTS = { Firefox: "twofold web", WebKit: "the static site" };
const ON_BOTH_HOSTS = /^(Play|Analyse|Games|a second tab)/;
const ENGINE_MILLISECONDS = 8 * 60_000;
const named = process.argv.slice(2);

/** Each host has a port of its own, and so the browser keeps its storage apart. */
async function walk(driver, host, path) {
  const server = await host.start();
  const person = new Person(driver);
  try {
    await path(person, (screen) => person.open(`${server.address}#${screen}`));
    await person.hasMetNoFault();
  } finally {
    await leave(driver).finally(() => server.close());
  }
}

async function leave(driver) {
  const [first, ...others] = await driver.getAllWindowHandles();
  for (const other of others) {
    await driver.switchTo().window(other);
    await driver.close();
  }
  await driver.switchTo().window(first);
  await driver.get("about:blank");
}

for (const engine of named.length ? named : ENGINES) {
  describe(engine, { timeout: ENGINE_MILLISECONDS }, () => {
    const paths = { ...PATHS, ...(engine === "Firefox" && FIREFOX_PATHS) };
    let browser;
    before(async () => (browser = await launch(engine)));
    after(() => browser?.close());
    for (const [where, host] of Object.entries(HOSTS)) {
      for (const [name, path] of Object.entries(paths)) {
        if (where !== MAIN_HOSTS[engine] && !ON_BOTH_HOSTS.test(name)) continue;
        test(`${name} (${where})`, () => walk(browser.driver, host(), path));
      }
    }
  });
}
