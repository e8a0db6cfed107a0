// The dialog that examines a game.

import { download, fill, h } from "../dom.js";
import { variantName } from "../names.js";
import { JobSlot, Stopped } from "../requests.js";
import { button, openDialog, problemLine } from "./controls.js";

const [QUICK_GAMES, USUAL_GAMES] = [40, 400];

/** @param {Examined["sections"][number]} section */
function sectionOf({ title, summary, rows }) {
  const entries = rows.flatMap(([subject, words]) => [h("dt", subject), h("dd", words)]);
  return h("section", h("h3", title), h("p", summary), h("dl", entries));
}

/** @param {string} variant */
export function openExamination(variant) {
  const [name, job] = [variantName(variant), new JobSlot()];
  const [report, footer] = [h("div.examination"), h("footer")];
  const [stage, meter] = [h("p.note"), h("progress", { "aria-label": "Examination" })];
  const problem = problemLine();

  /** @param {number} games */
  async function examine(games) {
    fill(footer, h("div.examining", stage, meter));
    try {
      const { sections, html } = await job.run("examine", { variant, games }, (now) => {
        stage.textContent = now.total > 1 ? `${now.stage}: ${now.done} of ${now.total}` : now.stage;
        meter.value = now.done / now.total;
      });
      fill(report, sections.map(sectionOf));
      const more = `Play ${USUAL_GAMES} games (minutes)`;
      fill(
        footer,
        games < USUAL_GAMES && button(more, () => examine(USUAL_GAMES)),
        button("Download", () => download(`${name}.html`, html), { icon: "download" }),
      );
    } catch (error) {
      if (error instanceof Stopped) return;
      problem.textContent = Object(error).message;
      fill(footer);
    }
  }

  openDialog(`Examining ${name}`, report, problem, footer).addEventListener("close", () =>
    job.stop(),
  );
  return examine(QUICK_GAMES);
}
