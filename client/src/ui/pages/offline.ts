/** Browsers offer this only over https and on localhost. The page works without it. */
export function keepForOffline(): void {
  if (import.meta.env.PROD) navigator.serviceWorker?.register('/offline.js').catch(() => {});
}
