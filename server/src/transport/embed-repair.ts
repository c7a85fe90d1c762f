// Nobody is there to reload an embed whose code fails to come, as it may during a deploy.
import { createHash } from 'node:crypto';

/**
 * This stands in the page itself, since any file may be the one that is missing. It reloads only once the page can be
 * had again, because a proxy's error page would not try any further. Vite reports a failed `import()` by its event.
 */
const SCRIPT = `
let isRepairing = false;
async function repair() {
  if (isRepairing) return;
  isRepairing = true;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, 2000 + 4000 * Math.random()));
    const page = await fetch(location.href, { cache: 'reload' }).then((answer) => answer.text(), () => '');
    if (page.includes('isRepairing')) return location.reload();
  }
}
addEventListener('error', ({ target }) => target.matches?.('script, link[rel=stylesheet]') && repair(), true);
addEventListener('vite:preloadError', repair);
`;

/** It must come before the page's other scripts and styles. */
export const REPAIR_TAG: string = `<script>${SCRIPT}</script>`;

/** What allows it in a content security policy. */
export const REPAIR_HASH: string = `'sha256-${createHash('sha256').update(SCRIPT).digest('base64')}'`;
