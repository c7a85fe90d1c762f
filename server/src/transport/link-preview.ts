// What a chat or a forum shows of a room's link: the Open Graph tags of its page.
import type { IncomingMessage } from 'node:http';
import { THUMBNAIL_SIZE } from '@colife/shared/pictures/thumbnail.ts';
import { counted } from '@colife/shared/protocol/wording.ts';
import { grouped } from '@colife/shared/refusal.ts';
import escapeHtml from 'escape-html';
import { LinkMask } from '../room/ledger/link-mask.ts';
import type { RoomPreview } from '../store/catalogue.ts';
import { briefOf } from '../store/records.ts';

/** Whoever lies in these headers misleads only themselves, since the page is never cached. */
function originOf({ headers }: IncomingMessage): string {
  const forwarded = (name: string): string =>
    String(headers[`x-forwarded-${name}`] ?? '')
      .split(',')[0]
      .trim();
  return `${forwarded('proto') === 'https' ? 'https' : 'http'}://${forwarded('host') || headers.host}`;
}

/** A preview gets passed on without the page's address, so on both pages it holds only what the view id shows. */
export function linkPreview(room: RoomPreview, request: IncomingMessage): string[] {
  const { viewId, settings, progress } = room;
  const { rule, generation, population } = progress.summary;
  const state = `${counted(population, 'live cell')} at generation ${grouped(generation)}, under the rule ${rule}.${progress.settled?.since ? ` ${progress.settled.text}.` : ''}`;
  const properties = {
    site_name: 'colife',
    title: settings.name,
    description: `${briefOf(room).replace(/\n+/g, ' ')} ${state}`.trim(),
    image: `${originOf(request)}/api/view/${viewId}/thumbnail.png`,
    'image:width': THUMBNAIL_SIZE[0],
    'image:height': THUMBNAIL_SIZE[1],
  };
  const tags = Object.entries(new LinkMask(room).hide(properties, 'view')).map(
    ([name, value]) => `<meta property="og:${name}" content="${escapeHtml(String(value))}" />`,
  );
  return [...tags, '<meta name="twitter:card" content="summary_large_image" />'];
}
