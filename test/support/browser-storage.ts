// Samples of what a page keeps in IndexedDB are JSON, in which bytes are `{ base64 }`.
import type { Page } from 'playwright-core';

/** Puts in the entries of a sample, as if an earlier release had saved them. */
export function fillStorage(page: Page, json: string): Promise<void> {
  return page.evaluate(async (text) => {
    const entries = JSON.parse(text, (_, value) =>
      typeof value?.base64 === 'string'
        ? Uint8Array.from(atob(value.base64), (sign) => sign.charCodeAt(0))
        : value,
    );
    const opening = indexedDB.open('keyval-store');
    opening.onupgradeneeded = () => opening.result.createObjectStore('keyval');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const transaction = opening.result.transaction('keyval', 'readwrite');
    for (const [key, value] of Object.entries(entries)) transaction.objectStore('keyval').put(value, key);
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  }, json);
}
