import { Refusal } from '@colife/shared/refusal.ts';

const KIND_OF_ROUTE = { r: 'room', watch: 'watch', embed: 'view' } as const;

export function parseRoomLink(link: string): {
  origin: string;
  linkKind: 'room' | 'watch' | 'view';
  id: string;
} {
  try {
    const { origin, pathname } = new URL(link);
    const [, route, id] = /^\/(r|watch|embed)\/([^/]+)\/?$/.exec(pathname) ?? [];
    if (id) return { origin, linkKind: KIND_OF_ROUTE[route as keyof typeof KIND_OF_ROUTE], id };
  } catch {
    // No URL at all gets the same advice as the wrong URL.
  }
  throw new Refusal('bad-request', 'A room link looks like http://HOST/r/ID or http://HOST/watch/ID.');
}
