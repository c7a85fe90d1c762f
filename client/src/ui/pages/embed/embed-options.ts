import type { Place } from '../../../view/camera.ts';
import { placeFromFragment } from '../../../view/place-link.ts';

export interface EmbedOptions {
  place: Place | null;
  /** Given without a place, it holds for the middle of the pattern. */
  zoom: number | null;
  autoscale: boolean;
  follow: boolean;
  /** The room's name and brief. */
  title: boolean;
  /** Null follows the device. */
  theme: 'dark' | 'light' | null;
  counters: boolean;
  grid: boolean;
}

/** From the query, or from a fragment such as links to a room have. What cannot be read is left at its default. */
export function embedOptions({ search, hash }: { search: string; hash: string }): EmbedOptions {
  const fields = new URLSearchParams(`${search.slice(1)}&${hash.slice(1)}`);
  const flag = (name: string, otherwise: boolean): boolean =>
    fields.has(name) ? !/^(0|false|off|no)$/i.test(fields.get(name) ?? '') : otherwise;
  const place = placeFromFragment(String(fields));
  const zoom = fields.get('zoom') ? (placeFromFragment(`x=0&y=0&${fields}`)?.zoom ?? null) : null;
  const theme = fields.get('theme');
  return {
    place,
    zoom,
    autoscale: flag('autoscale', false),
    follow: flag('follow', !place && !zoom && !fields.has('autoscale')),
    title: flag('title', true),
    theme: theme === 'dark' || theme === 'light' ? theme : null,
    counters: flag('counters', true),
    grid: flag('grid', true),
  };
}
