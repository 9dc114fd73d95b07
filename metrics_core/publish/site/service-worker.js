// Keeps one deployment of the site in a cache of its own. offline.py puts VERSION and HASHES
// (SHA-256 by path) in front of this script.
//
// Pages come from the network when it answers. They name scripts, styles and the runtime by
// content hash, so whichever page arrives gets the files it was built with.

const SCOPE = registration.scope;
// All of a user's sites on a host can share one origin, and so one set of caches.
const PREFIX = `metric-cards ${SCOPE} `;
const CACHE = PREFIX + VERSION;
const CONTENT_HASHED = /^(assets\/[0-9a-f]+\/|runtime\/.*\.[0-9a-f]{16}\.)/;
const PATIENCE_MS = 3000;

const urlOf = (path) => SCOPE + path.split("/").map(encodeURIComponent).join("/");
const isOurs = (path) => Object.hasOwn(HASHES, path);

function pathOf(url) {
  const path = decodeURIComponent(url.slice(SCOPE.length).replace(/[?#].*/, ""));
  return path === "" || path.endsWith("/") ? `${path}index.html` : path;
}

async function ourCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX));
}

async function findInAnyDeployment(path) {
  for (const cacheName of (await ourCaches()).reverse()) {
    const response = await caches.match(urlOf(path), { cacheName });
    if (response) return response;
  }
}

/** A copy of the response if it holds the file as it was built, and otherwise nothing. */
async function verified(path, response) {
  if (!response?.ok) return;
  const body = await response.arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  const hash = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hash !== HASHES[path]) return;
  return new Response(body, { headers: { "Content-Type": response.headers.get("Content-Type") } });
}

async function keep(cache, path) {
  const response = await verified(path, await findInAnyDeployment(path)) ??
    await verified(path, await fetch(urlOf(path))) ??
    await verified(path, await fetch(urlOf(path), { cache: "reload" }));
  if (!response) throw new Error(`${path} does not match its hash`);
  await cache.put(urlOf(path), response);
}

// If one file is wrong the install fails, the last deployment stays, and the next visit tries again.
async function install() {
  await caches.delete(CACHE); // After a rollback it must become the newest again.
  const cache = await caches.open(CACHE);
  try {
    await Promise.all(Object.keys(HASHES).map((path) => keep(cache, path)));
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
  await skipWaiting();
  // Chromium can leave this worker waiting if a request reaches the old one during the handover.
  setTimeout(() => skipWaiting(), PATIENCE_MS);
}

async function repair(path, response) {
  const good = isOurs(path) && await verified(path, response);
  if (good) await (await caches.open(CACHE)).put(urlOf(path), good);
}

async function cacheFirst(event, path) {
  const kept = await findInAnyDeployment(path);
  if (kept && event.request.cache !== "reload") return kept;
  try {
    const response = await fetch(event.request);
    if (!response.ok) return kept ?? response;
    if (isOurs(path)) event.waitUntil(repair(path, response.clone()));
    return response;
  } catch {
    return kept ?? Response.error();
  }
}

async function networkFirst(event, path) {
  const kept = await caches.match(urlOf(path), { cacheName: CACHE });
  // A page from the HTTP cache may name files that both the host and we have since removed.
  const fresh = fetch(event.request, { cache: "no-cache" });
  if (!kept) return fresh;
  return Promise.race([
    fresh.then((response) => response.status >= 400 ? kept : response, () => kept),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept)),
  ]);
}

// Earlier deployments go when the only open page uses none of their files.
async function dropEarlierDeployments(uses) {
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const alone = windows.filter(({ url }) => url.startsWith(SCOPE)).length <= 1;
  if (!alone || !uses.map(pathOf).every(isOurs)) return;
  const names = await ourCaches(); // Oldest first. Any after ours is being installed.
  const earlier = names.slice(0, Math.max(0, names.indexOf(CACHE)));
  await Promise.all(earlier.map((name) => caches.delete(name)));
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => event.waitUntil(dropEarlierDeployments(event.data.uses)));
addEventListener("fetch", (event) => {
  const { method, url, mode } = event.request;
  if (method !== "GET" || !url.startsWith(SCOPE)) return;
  const path = pathOf(url);
  if (CONTENT_HASHED.test(path)) event.respondWith(cacheFirst(event, path));
  else if (isOurs(path)) event.respondWith(networkFirst(event, path));
  else if (mode === "navigate" && isOurs(`${path}/index.html`)) {
    event.respondWith(Response.redirect(url.replace(/(?=[?#])|$/, "/")));
  }
});
