/**
 * Keeps one whole version of the site, so that it opens with no signal. The build puts `FILES`,
 * each file's path with its hash, in front of this. A new version is therefore a new script.
 */
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Several sites may share a host. */
const CACHE = `tresgatos ${scope}`;

/** @param {string} path Its hash is in its key, so that a file that hasn't changed is kept. */
const keyOf = (path) => `${scope}${path}?${encodeURIComponent(FILES[path] ?? "")}`;

/**
 * @param {string} path
 * @param {Response} response
 */
async function isOfThisVersion(path, response) {
  const hash = await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer());
  return btoa(String.fromCharCode(...new Uint8Array(hash))) === FILES[path];
}

/**
 * Fails if the host has another version, as when it is halfway through an upload.
 * @param {string} path
 */
async function download(path) {
  const url = scope + path;
  // On a first visit the page has just fetched most files, and has left the largest in our cache.
  const sources = [
    () => caches.match(url, { cacheName: CACHE, ignoreVary: true }),
    () => fetch(url, { cache: "force-cache" }),
    () => fetch(url, { cache: "reload" }),
  ];
  for (const source of sources) {
    const response = await source();
    if (!response || !(await isOfThisVersion(path, response))) continue;
    // A page that came by a redirect can't be used to answer a navigation.
    return response.redirected ? new Response(response.body, response) : response;
  }
  throw new Error(`${url} is not of this version.`);
}

async function install() {
  const cache = await caches.open(CACHE);
  /** @param {string} path */
  const keep = async (path) =>
    (await cache.match(keyOf(path), { ignoreVary: true })) ??
    cache.put(keyOf(path), await download(path));
  await Promise.all(Object.keys(FILES).map(keep));
}

async function activate() {
  const cache = await caches.open(CACHE);
  const wanted = new Set(Object.keys(FILES).map(keyOf));
  const old = (await cache.keys()).filter(({ url }) => !wanted.has(url));
  await Promise.all(old.map((key) => cache.delete(key, { ignoreVary: true })));
  await worker.clients.claim();
}

/** @param {string} path */
async function kept(path) {
  const response = await caches.match(keyOf(path), { cacheName: CACHE, ignoreVary: true });
  return response ?? download(path);
}

/** A page is between games. Any other that is open might still need this version's files. */
async function takeOver() {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (pages.filter(({ url }) => url.startsWith(scope)).length < 2) await worker.skipWaiting();
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  if (method !== "GET" || !url.startsWith(scope)) return;
  const path = url
    .slice(scope.length)
    .replace(/[?#].*/, "")
    .replace(/^index\.html$/, "")
    .replace(/^t\/[^/]+$/, "t/-");
  if (Object.keys(FILES).includes(path)) event.respondWith(kept(path));
});
