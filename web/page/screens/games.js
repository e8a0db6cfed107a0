// The Games screen: what is stored, the newest first, as it changes.

import { download, fill, h, tell } from "../dom.js";
import { counted } from "../names.js";
import { careerCards } from "../parts/career.js";
import { button } from "../parts/controls.js";
import { gameCard, hasCard } from "../parts/game-card.js";
import { acceptDrops, openImport } from "../parts/open.js";
import { Queue } from "../requests.js";
import { exportAll, importAll, readExport } from "../store/archive.js";
import { today } from "../store/ids.js";
import { subscribe } from "../store/news.js";
import { ratedGames } from "../store/rating.js";
import { gamesFolder, listRecords } from "../store/records.js";
import { accuracies } from "../store/reviews.js";

const CARDS_AT_ONCE = 24;
const CAREER_IDS = [ratedGames.id, accuracies.id];

export const create = () => new GamesScreen();

/** Cards in the order of a list. Those that have not changed stay, and keep their focus. */
class Cards {
  #grid = h("div.cards");
  #more = button("", () => this.#showMore());
  element = h("div", this.#grid, this.#more);
  /** @type {Map<string, HTMLElement>} */
  #cards = new Map();
  /** @type {string[]} */
  #ids = [];
  #limit = CARDS_AT_ONCE;
  #turns = new Queue();

  constructor() {
    this.#more.hidden = true;
  }

  clear() {
    this.#limit = CARDS_AT_ONCE;
    this.#cards.clear();
    fill(this.#grid);
  }

  /**
   * @param {string[]} ids
   * @param {(id: string) => boolean} isStale
   */
  show(ids, isStale) {
    this.#ids = ids;
    return this.#turns.add(async () => {
      const shown = ids.slice(0, this.#limit);
      for (const [id, card] of this.#cards) {
        if (!shown.includes(id) && this.#cards.delete(id)) card.remove();
      }
      for (const [place, id] of shown.entries()) {
        if (!this.element.isConnected) return;
        const old = this.#cards.get(id);
        const card = old && !isStale(id) ? old : await gameCard(id);
        if (card !== old) old?.replaceWith(card);
        this.#cards.set(id, card);
        const standing = this.#grid.children[place] ?? null;
        if (standing !== card) this.#grid.insertBefore(card, standing);
      }
      this.#more.hidden = shown.length === ids.length;
      this.#more.textContent = `Show more (${ids.length - shown.length} left)`;
    });
  }

  #showMore() {
    this.#limit += CARDS_AT_ONCE;
    return this.show(this.#ids, () => false);
  }
}

class GamesScreen {
  #career = h("div.career");
  #cards = new Cards();
  #none = h(
    "p.card",
    { hidden: true },
    "No games yet. Each game that you ",
    h("a", { href: "#play" }, "play"),
    " or analyse is kept here.",
  );
  #binCards = new Cards();
  #binTitle = h("summary");
  #bin = h("details.bin", { hidden: true }, this.#binTitle, this.#binCards.element);
  #picker = h("input", {
    type: "file",
    accept: ".json",
    hidden: true,
    "aria-label": "Export to import",
  });
  /**
   * The records that have changed since the cards were drawn.
   * @type {Set<string>}
   */
  #stale = new Set();
  #isAllStale = false;
  #isDue = false;
  #turns = new Queue();

  constructor() {
    const where = gamesFolder
      ? ["Games are ordinary PGN files in ", h("code", gamesFolder)]
      : "They are kept in this browser only. Export them now and then.";
    const tools = h(
      "div.row",
      button("Open PGN", openImport, { icon: "folder" }),
      button("Export all", saveExport, { icon: "download" }),
      button("Import", () => this.#picker.click(), { icon: "up" }),
      this.#picker,
    );
    this.element = h(
      "div.page.games",
      h("header", h("div", h("h2", "Your games"), h("p.note", where)), tools),
      this.#career,
      this.#none,
      this.#cards.element,
      this.#bin,
    );
    acceptDrops(this.element);
    this.#picker.onchange = () => this.#import().finally(() => (this.#picker.value = ""));
    this.#bin.ontoggle = () => this.#update();
    subscribe(
      ({ id }) => (hasCard(id) || CAREER_IDS.includes(id)) && this.#stale.add(id) && this.#update(),
    );
    addEventListener("focus", () => this.#update());
    addEventListener("cards-stale", () => this.#update(true));
  }

  enter() {
    this.#cards.clear();
    this.#binCards.clear();
    return this.#update(true);
  }

  /** Much news at once leads to one update. */
  async #update(isAllStale = false) {
    this.#isAllStale ||= isAllStale;
    if (this.#isDue || !this.element.isConnected) return;
    this.#isDue = true;
    await this.#turns.add(async () => {
      const [stale, isAll] = [this.#stale, this.#isAllStale];
      [this.#stale, this.#isAllStale, this.#isDue] = [new Set(), false, false];
      const ids = (await listRecords()).filter(hasCard);
      const kept = ids.filter((id) => !id.startsWith("bin/"));
      const binned = ids.filter((id) => id.startsWith("bin/"));
      this.#none.hidden = kept.length > 0;
      this.#bin.hidden = binned.length === 0;
      this.#binTitle.textContent = `Bin (${binned.length})`;
      const isStale = (/** @type {string} */ id) => isAll || stale.has(id);
      if (CAREER_IDS.some(isStale)) fill(this.#career, await careerCards().catch(ratingProblem));
      await this.#cards.show(kept, isStale);
      await this.#binCards.show(this.#bin.open ? binned : [], isStale);
    });
  }

  async #import() {
    const [file] = this.#picker.files ?? [];
    if (!file) return;
    const { added, problems } = await importAll(await readExport(file));
    tell(`Imported ${counted(added, "new record")}. No game or analysis was replaced.`);
    tellProblems(problems);
  }
}

/** @param {Error} error */
const ratingProblem = ({ message }) => h("p.problem", `Your rating cannot be read: ${message}`);

async function saveExport() {
  const { text, problems } = await exportAll();
  download(`twofold-${today("-")}.json`, text);
  tellProblems(problems);
}

/** @param {string[]} problems */
function tellProblems([first, ...others]) {
  if (first)
    tell(others.length ? `${first} So it is with ${others.length} more.` : first, "problem");
}
