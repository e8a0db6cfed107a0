// Keeping the site for use without a network.

/** @param {Promise<unknown>} engine Its download goes first. */
export async function keepOffline(engine) {
  try {
    const { serviceWorker } = navigator;
    let isControlled = serviceWorker.controller !== null;
    // Old and new files must not mix, and the browser may update them while the engine loads.
    // The work in progress is stored, so a reload loses none.
    serviceWorker.addEventListener("controllerchange", () => {
      if (isControlled) location.reload();
      isControlled = true;
    });
    await engine;
    await (await serviceWorker.register("service-worker.js")).update();
  } catch {
    // There is no network just now, or no service worker without HTTPS or storage. The board works.
  }
}

/**
 * A network, a book or a set of puzzles is kept only once it has been needed.
 * @param {string} name
 */
export async function keepFileOffline(name) {
  try {
    // A message wakes the old worker, for which a new version must then wait.
    if (await caches.match(name, { ignoreVary: true })) return;
    (await navigator.serviceWorker.ready).active?.postMessage(name);
  } catch {
    // There is no service worker, as above.
  }
}
