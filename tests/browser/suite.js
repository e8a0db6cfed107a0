// Tests that share one Chromium. Each has a server and a profile of its own.

import { after, test } from "node:test";
import { SITE, launch, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());

export const PHONE = { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true };

/** Paulowich's short mate in Symchess. */
export const SHORT_MATE = "g5 f7 Kg3 Qg7 Qf2 Qxg5#";

export function scenario(name, use, options) {
  test(name, () => visit(browser, use, options));
}

/** As a second person, within a scenario. */
export const inAnotherProfile = (use) => visit(browser, use);

export const serverScenario = SITE ? () => {} : scenario;
/** For what the page and the handler do alike on either host, so that one run of it is enough. */
export const pageScenario = serverScenario;
export const siteScenario = SITE ? scenario : () => {};
