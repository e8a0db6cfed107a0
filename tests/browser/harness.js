// A real server in a folder of its own, and Chromium in front of it.
//
// TWOFOLD names the binary. If TWOFOLD_SITE names a built static site, that is served instead.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import { FileServer } from "./file-server.js";
import { storageOf } from "./storage.js";
import { PATIENCE_MILLISECONDS, Tab } from "./tab.js";

export const BINARY = process.env.TWOFOLD ?? "target/debug/twofold";
export const SITE = process.env.TWOFOLD_SITE;

export class Server {
  constructor(folder = mkdtempSync(join(tmpdir(), "twofold-"))) {
    this.folder = folder;
  }

  async start(port = 0) {
    const env = {
      ...process.env,
      TWOFOLD_DATA: this.folder,
      TWOFOLD_TABLES: join(this.folder, "tables"),
    };
    const stdio = ["ignore", "pipe", "ignore"];
    // A write past the limit of `failWrites` must fail, and not end the process.
    const command = ['trap "" XFSZ; exec "$0" web --no-open --port "$1"', BINARY, port];
    this.process = spawn("sh", ["-c", ...command], { env, stdio });
    [this.address] = await once(createInterface(this.process.stdout), "line");
    return this;
  }

  async kill() {
    if (this.process.kill("SIGKILL")) await once(this.process, "exit");
  }

  failWrites(areFailing) {
    const limit = `--fsize=${areFailing ? 0 : "unlimited"}:unlimited`;
    execFileSync("prlimit", ["--pid", String(this.process.pid), limit]);
  }

  restart() {
    return this.start(new URL(this.address).port);
  }

  async close() {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }

  /** The text of each stored game. */
  games() {
    const folder = join(this.folder, "games");
    const names = existsSync(folder)
      ? readdirSync(folder).filter((name) => name.endsWith(".pgn"))
      : [];
    return names.sort().map((name) => readFileSync(join(folder, name), "utf8"));
  }
}

export function launch() {
  const folders = process.env.PATH.split(delimiter);
  // The shell has no windows to draw, and takes a third less time.
  const paths = (name) => folders.map((folder) => join(folder, name));
  const onPath = ["chromium-headless-shell", "chromium"].flatMap(paths).find(existsSync);
  const executablePath = process.env.CHROMIUM ?? onPath;
  assert(executablePath, "put chromium on the PATH, or name it with CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Runs `use` with a fresh server and profile, and fails on any script error or broken policy. */
export async function visit(browser, use, options = {}) {
  const server = await (SITE ? new FileServer(SITE) : new Server()).start();
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MILLISECONDS);
  const [faults, addresses] = [[], [server.address]];
  context.on(
    "weberror",
    (fault) => fault.error().name !== "Refusal" && faults.push(fault.error().stack),
  );
  context.on(
    "console",
    (line) => /Content Security/i.test(line.text()) && faults.push(line.text()),
  );
  context.on("request", (request) => {
    const isOurs = [...addresses, "blob:"].some((address) => request.url().startsWith(address));
    if (!isOurs) faults.push(`a request for ${request.url()}`);
  });
  const open = async (screen = "", { address } = server) => {
    addresses.push(address);
    const tab = new Tab(await context.newPage());
    await tab.page.goto(`${address}#${screen}`);
    await tab.arrive();
    return tab;
  };
  try {
    await use({ open, server, context, storage: await storageOf(server, context) });
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
    await server.close();
  }
}
