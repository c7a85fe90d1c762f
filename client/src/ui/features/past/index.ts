import type { PageViewModel } from '../../board/page-view-model.ts';

/** Shows each generation that `screens.lookingAt` asks for. Returns how to stop. */
export function showLooksAtPast(page: PageViewModel): () => void {
  return page.screens.lookingAt.subscribe((wanted) => {
    if (wanted) page.attempt(async () => (await import('./past-look.tsx')).followLook(page));
  });
}
