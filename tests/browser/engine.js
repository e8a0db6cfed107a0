// `twofold bench`, natively and in the static site's worker.

import { execFileSync } from "node:child_process";
import { BINARY } from "./harness.js";

/** Each position with its nodes, and the speed over all. */
export function nativeBench(depth) {
  const lines = execFileSync(BINARY, ["bench", depth], { encoding: "utf8" }).trim().split("\n");
  const nodesPerSecond = Number(lines.pop().split(" ")[2]);
  const positions = lines.map((line) => {
    const [, nodes, variant, fen] = line.match(/(\d+) (\S+); (.*)/);
    return { nodes: Number(nodes), variant, fen };
  });
  return { positions, nodesPerSecond };
}

/** The same for these positions, searched by the page's engine. */
export function pageBench(page, positions, depth) {
  return page.evaluate(
    async ([positions, depth]) => {
      const { JobSlot } = await import("./requests.js");
      const found = [];
      let [allNodes, allSeconds] = [0, 0];
      for (const { variant, fen } of positions) {
        const { nodes, seconds } = await new JobSlot().run("bench", { variant, fen, depth });
        found.push({ nodes, variant, fen });
        [allNodes, allSeconds] = [allNodes + nodes, allSeconds + seconds];
      }
      return { positions: found, nodesPerSecond: allNodes / allSeconds };
    },
    [positions, depth],
  );
}
