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
