// The service worker that lets /solo and /learn open offline. It answers for no other page, so a room's is never stale.
import { cacheNames, clientsClaim, type WorkboxPlugin } from 'workbox-core';
import { type PrecacheEntry, PrecacheFallbackPlugin, precacheAndRoute } from 'workbox-precaching';
import { registerRoute } from 'workbox-routing';
import { NetworkOnly } from 'workbox-strategies';

/** Filled in by the build: /solo and every file that it may ask for. */
declare const OFFLINE_FILES: PrecacheEntry[];
declare function skipWaiting(): void;

/** A proxy answers like this for a server that is down. */
const failOnServerError: WorkboxPlugin = {
  fetchDidSucceed: async ({ response }) => (response.status < 500 ? response : Promise.reject(new Error())),
};

// The first route that matches wins, so the server's page is taken whenever there is one.
const plugins = [failOnServerError, new PrecacheFallbackPlugin({ fallbackURL: '/solo' })];
registerRoute(
  ({ url }) => /^\/(solo|learn)\/?$/.test(url.pathname),
  new NetworkOnly({ networkTimeoutSeconds: 4, plugins }),
);
precacheAndRoute(OFFLINE_FILES);
skipWaiting();
clientsClaim();
addEventListener('activate', async () => {
  for (const name of await caches.keys()) if (name !== cacheNames.precache) await caches.delete(name);
});
