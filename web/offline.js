// The service worker. It keeps a copy of the whole site, and serves that, so that the game plays with no network.

// scripts/web fills these in.
const VERSION = "VERSION_OF_THE_SITE";
const FILES = "FILES_OF_THE_SITE".split(" ");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Several copies of the site can share one host. */
const FAMILY = `shiftboss ${worker.registration.scope} `;

worker.addEventListener("install", (event) => {
  // The host is asked whether each has changed, so that no old file is kept beside new ones.
  const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(FAMILY + VERSION).then((cache) => cache.addAll(requests)).then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => {
  const isOld = (/** @type {string} */ name) => name.startsWith(FAMILY) && name !== FAMILY + VERSION;
  event.waitUntil(caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)))));
});

worker.addEventListener("fetch", (event) => {
  const isThePage = event.request.mode === "navigate";
  const wanted = isThePage ? event.request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html") : event.request;
  // It is copied, since some hosts redirect index.html to its folder, and a page cannot be answered with what was redirected.
  const answer = (/** @type {Response | undefined} */ kept) => (kept ? new Response(kept.body, kept) : fetch(event.request));
  event.respondWith(caches.match(wanted, { cacheName: FAMILY + VERSION }).then(answer));
});
