// Serves the site from a cache, which holds the files of one version: all but the networks, books
// and puzzles that have never been needed.

// `build` fills these in. A changed version makes the browser install this worker afresh.
const VERSION = "@VERSION@";
const FILES = "@FILES@".split(" ");
const OPTIONAL = /\.(tfn|book|puzzles)$/;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Another copy of the site may live in another folder of this host. */
const PREFIX = `twofold ${worker.registration.scope} `;
const CACHE = PREFIX + VERSION;

/** @param {string[]} names */
async function keep(names) {
  const cache = await caches.open(CACHE);
  await cache.addAll(names.map((name) => new Request(name, { cache: "no-cache" })));
}

/** @type {(name: string, cacheName?: string) => Promise<Response | undefined>} */
const find = (name, cacheName) => caches.match(name, { cacheName, ignoreVary: true });

async function install() {
  const wanted = ["./"];
  for (const name of FILES) if (!OPTIONAL.test(name) || (await find(name))) wanted.push(name);
  await keep(wanted);
  await worker.skipWaiting();
}

/** @param {string} name */
async function keepOptional(name) {
  if (FILES.includes(`./${name}`) && !(await find(name, CACHE))) await keep([name]);
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const cached = await caches.match(request, {
    cacheName: CACHE,
    ignoreSearch: true,
    ignoreVary: true,
  });
  // A browser refuses a page that reached the cache by a redirect, as `index.html` does on some hosts.
  return cached?.redirected ? new Response(cached.body, cached) : (cached ?? fetch(request));
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(keepOptional(event.data)));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
