// Taking in a friend's move. A link only ever adds to the stored game.

import { Refusal, tell } from "./dom.js";
import { match } from "./match.js";
import { confirm } from "./parts/controls.js";
import { ask } from "./requests.js";
import { newGameId } from "./store/ids.js";
import { GAME } from "./store/kinds.js";
import { createRecord, listRecords, openRecord, readRecord } from "./store/records.js";
import { fingerprint, textOf } from "./text.js";

/**
 * What both players call a game. The first to send it needs no tag for that.
 * @param {string} id
 * @param {string} pgn
 */
export const gameIdentity = (id, pgn) => pgn.match(/^\[GameId "(\w+)"/m)?.[1] ?? fingerprint(id);

/**
 * Puts the game on the Play screen, and gives what is to be done once that is shown.
 * @param {string} sent
 * @param {string} game
 * @param {Side} seat
 * @returns {Promise<() => void>}
 */
export async function receive(sent, game, seat) {
  const copies = await storedCopies(game);
  const stored = copies.map((copy) => copy.pgn);
  const { pgn, news, index } = await ask("receive", { pgn: sent, game, seat, stored });
  const keepApart = async () => match.take(await createRecord(newGameId(), GAME, pgn), seat);
  if (news.kind === "new") return keepApart().then(() => () => {});
  const record = await openRecord(copies[index].id, GAME);
  if (record?.text !== stored[index]) {
    throw new Refusal("Its game has just been changed in another tab. Open the link again.");
  }
  if (news.kind === "continues") await record.change({ action: { kind: "look" }, pgn });
  match.take(record, seat);
  return async () => {
    if (news.kind === "old") tell("That link is an old one. This is the game as it stands now.");
    if (news.kind !== "disputed") return;
    const detail = `${news.reason} If you accept it, your own version stays under Games.`;
    if (await confirm("This link differs from your game", detail, "Accept it")) await keepApart();
  };
}

/**
 * The latest first.
 * @param {string} game
 */
async function storedCopies(game) {
  const ids = (await listRecords()).filter((id) => id.startsWith("games/"));
  const read = async (/** @type {string} */ id) => {
    const stored = await readRecord(id).catch(() => null);
    return { id, pgn: textOf(stored?.data ?? "") };
  };
  return (await Promise.all(ids.map(read))).filter(({ id, pgn }) => gameIdentity(id, pgn) === game);
}
