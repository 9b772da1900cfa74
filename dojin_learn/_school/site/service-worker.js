// Keeps the site for use with no network. It has the name that JupyterLite's had, and so takes its place.

const MINE = `dojin ${registration.scope} `;
const CACHE = MINE + SITE.version;
const PATIENCE = 3000; // milliseconds for a newer front page, before the kept one is shown

async function keep() {
  const cache = await caches.open(CACHE);
  await cache.addAll(SITE.files.map((file) => new Request(file, { cache: "no-cache" })));
  await skipWaiting();
}

async function dropEarlier() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(MINE) && name !== CACHE);
  await Promise.all(earlier.map((name) => caches.delete(name)));
  await clients.claim();
}

/** The front page names the other files by their digests, so only it can be out of date. */
async function answer(request, file) {
  const kept = await caches.match(file, { cacheName: CACHE });
  if (!kept) return fetch(request);
  if (file !== "index.html") return kept;
  const fresh = fetch(request).then((page) => (page.ok ? page : kept), () => kept);
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE, kept))]);
}

addEventListener("install", (event) => event.waitUntil(keep()));
addEventListener("activate", (event) => event.waitUntil(dropEarlier()));
addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const file = address.startsWith(registration.scope) && (address.slice(registration.scope.length) || "index.html");
  if (SITE.files.includes(file)) event.respondWith(answer(event.request, file));
});
