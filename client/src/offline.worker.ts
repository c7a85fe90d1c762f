// The service worker that lets /solo open offline. It answers for no other page, so a room's is never stale.

/** Filled in by the build: /solo and every file that it may ask for, and a name that changes with them. */
declare const OFFLINE: { cache: string; paths: string[] };

/** As much of a service worker's events as this needs; the DOM's types do not have them. */
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const scope = globalThis as unknown as {
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
};

const PAGE = '/solo';
/** A network that is silent for this long counts as gone. */
const PATIENCE_MS = 4000;

function kept(path: string): Promise<Response | undefined> {
  return caches.match(path, { cacheName: OFFLINE.cache, ignoreVary: true });
}

/** The server's page wins whenever there is one. */
async function page(): Promise<Response> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const fresh = await fetch(PAGE, { signal, redirect: 'manual' }).catch(() => Response.error());
  const isDown = fresh.type === 'error' || fresh.status >= 500;
  return (isDown && (await kept(PAGE))) || fresh;
}

scope.addEventListener('install', (event) => {
  const fill = caches.open(OFFLINE.cache).then((cache) => cache.addAll(OFFLINE.paths));
  event.waitUntil(fill.then(() => scope.skipWaiting()));
});

scope.addEventListener('activate', (event) => {
  const dropOthers = async (): Promise<void> => {
    for (const name of await caches.keys()) if (name !== OFFLINE.cache) await caches.delete(name);
    await scope.clients.claim();
  };
  event.waitUntil(dropOthers());
});

scope.addEventListener('fetch', (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== 'GET' || origin !== location.origin) return;
  if (pathname === PAGE || pathname === `${PAGE}/`) event.respondWith(page());
  // These have their contents in their names.
  else if (OFFLINE.paths.includes(pathname))
    event.respondWith(kept(pathname).then((file) => file ?? fetch(request)));
});

export {};
