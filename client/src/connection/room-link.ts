import { Refusal } from '@colife/shared/refusal.ts';

export function parseRoomLink(link: string): { origin: string; linkKind: 'room' | 'watch'; id: string } {
  try {
    const { origin, pathname } = new URL(link);
    const [, route, id] = /^\/(r|watch)\/([^/]+)\/?$/.exec(pathname) ?? [];
    if (id) return { origin, linkKind: route === 'r' ? 'room' : 'watch', id };
  } catch {
    // No URL at all gets the same advice as the wrong URL.
  }
  throw new Refusal('bad-request', 'A room link looks like http://HOST/r/ID or http://HOST/watch/ID.');
}
