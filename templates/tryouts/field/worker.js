// Lets the score card reopen with no signal. It keeps the page without its players, who are in the page's own storage.

const PAGE = self.registration.scope;
const CACHE = `teamgen:card:${PAGE}`;
const PATIENCE_MS = 3000;
const SNAPSHOT = /<script id="snapshot".*?<\/script>/s;
const FILES = /(?:href|src)="({% get_static_prefix %}[^"#]+)/g;

// A captive portal's page is a 200 as well.
const isCard = (response, html) => response.ok && html.includes('id="score-card"');

// The page and its files are replaced together or not at all, so that a kept page never meets half of an upgrade.
async function keep(response, html) {
  const addresses = new Set(Array.from(html.matchAll(FILES), (match) => match[1]));
  const cache = await caches.open(CACHE);
  await cache.addAll([...addresses].map((address) => new Request(address, { cache: "no-cache", redirect: "error" })));
  const headers = new Headers(response.headers);
  for (const name of ["Content-Length", "Content-Encoding", "Vary"]) headers.delete(name);
  await cache.put(PAGE, new Response(html.replace(SNAPSHOT, ""), { headers }));
}

async function fetchPage(event) {
  const response = await fetch(PAGE, { redirect: "error" });
  const html = await response.clone().text();
  if (response.status === 404 && html.includes("field/link-gone.js")) {
    await Promise.all([caches.delete(CACHE), self.registration.unregister()]);
    return response;
  }
  if (!isCard(response, html)) throw new Error("Not the score card");
  event.waitUntil(keep(response, html));
  return response;
}

// One bar of signal is worse than none, so the network gets only a moment if there is a copy.
async function freshOrKept(request, fresh) {
  const kept = await caches.match(request, { cacheName: CACHE, ignoreVary: true });
  if (!kept) return fresh.catch(() => fetch(request));
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([fresh.catch(() => kept), late]);
}

async function fetchFile(request) {
  const response = await fetch(request);
  if (!response.ok || response.headers.get("Content-Type")?.startsWith("text/html")) throw new Error("Not the file");
  return response;
}

self.addEventListener("install", (event) => {
  event.waitUntil(fetchPage(event).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (origin + pathname === PAGE) event.respondWith(freshOrKept(PAGE, fetchPage(event)));
  else if (pathname.startsWith("{% get_static_prefix %}")) event.respondWith(freshOrKept(request, fetchFile(request)));
});
