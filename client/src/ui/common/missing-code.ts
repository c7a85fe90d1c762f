// Parts of the page are fetched when first used. After a deploy they are gone, and only a reload helps.
import { type Signal, signal } from '@preact/signals';

export const isCodeMissing: Signal<boolean> = signal(false);

/** Vite reports every failed `import()` here, before its caller gets the error. */
export function watchForMissingCode(): void {
  addEventListener('vite:preloadError', (event) => {
    (event as Event & { payload: Error }).payload.message = 'That needs a reload of the page.';
    isCodeMissing.value = true;
  });
}

const wantedOffline: (() => Promise<unknown>)[] = [];

/** Marks code that people reach for also while the line is down. It is no part of the first load. */
export function fetchedAhead<Code>(load: () => Promise<Code>): () => Promise<Code> {
  wantedOffline.push(load);
  return load;
}

/** Fetches that code at the first sign that someone uses the page. */
export function fetchAheadOnInput(): void {
  const fetchAll = (): void => {
    if (navigator.onLine) for (const load of wantedOffline.splice(0)) load().catch(() => {});
  };
  for (const input of ['pointermove', 'pointerdown', 'keydown']) addEventListener(input, fetchAll, true);
}
