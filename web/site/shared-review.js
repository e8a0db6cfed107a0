// A review on several workers. They share no memory, so each searches whole batches of positions,
// and the findings are joined here.

import { JobSlot, Queue, Stopped, ask } from "./requests.js";

const MOST_WORKERS = 6;

/**
 * Replies as the handler's own review does, and gives what stops it.
 * @param {string} pgn
 * @param {(reply: Reply) => void} onReply
 */
export function shareReview(pgn, onReply) {
  const length = Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS);
  const slots = Array.from({ length }, () => new JobSlot());
  /** @type {(Findings | undefined)[]} */
  const batches = [];
  /** @type {number[]} */
  const shares = [];
  const turns = new Queue();
  let [verdicts, isStopped] = [0, false];

  /** @param {Omit<Reply, "id">} reply */
  const send = (reply) => isStopped || onReply({ id: 0, ...reply });

  /** @param {GameReview | null} review */
  const report = (review) =>
    send({ progress: { share: shares.reduce((sum, share) => sum + share, 0), review } });

  async function join() {
    const gap = batches.indexOf(undefined);
    const ready = batches.slice(0, gap < 0 ? undefined : gap);
    const stored = { key: ready[0]?.key, findings: ready.flatMap((batch) => batch?.findings) };
    if (isStopped || (stored.findings.length <= verdicts + 1 && verdicts > 0)) return;
    const review = await ask("recall", { pgn, stored });
    if (review?.whole) return (send({ done: review }), stop());
    if (review) report({ ...review, verdicts: review.verdicts.slice(verdicts) });
    verdicts = review?.verdicts.length ?? 0;
  }

  /** @param {JobSlot} slot */
  async function work(slot) {
    while (!isStopped) {
      const batch = batches.push(undefined) - 1;
      const found = await slot.run("survey", { pgn, batch }, (share) => {
        shares[batch] = share;
        report(null);
      });
      if (!found) return;
      batches[batch] = found;
      await turns.add(join);
    }
  }

  function stop() {
    isStopped = true;
    slots.forEach((slot) => slot.stop());
  }

  Promise.all(slots.map(work)).catch((error) => {
    if (!(error instanceof Stopped)) send({ error: error.message });
    stop();
  });
  return stop;
}
