// A place as the fragment of a link: #x=120&y=-45&zoom=8, or zoom=1/64 for 64 cells a pixel.
import type { Place } from './camera.ts';
import { DRAWING_ZOOM, nearestZoom } from './zoom.ts';

export function placeToFragment({ x, y, zoom }: Place): string {
  return `#x=${x}&y=${y}&zoom=${zoom < 1 ? `1/${1 / zoom}` : zoom}`;
}

export function placeFromFragment(fragment: string): Place | null {
  const fields = new URLSearchParams(fragment.replace(/^#/, ''));
  const [x, y] = ['x', 'y'].map((name) => Number(fields.get(name) || Number.NaN));
  if (!Number.isSafeInteger(x) || !Number.isSafeInteger(y)) return null;
  const [pixels, cells = 1] = (fields.get('zoom') ?? '').split('/').map(Number);
  return { x, y, zoom: pixels / cells > 0 ? nearestZoom(pixels / cells) : DRAWING_ZOOM };
}

/** For a link that pins a generation, beside a place or alone. */
export function pinOf(generation: number, timeline: number, fingerprint: string | null): string {
  return `generation=${generation}&timeline=${timeline}${fingerprint ? `&cells=${fingerprint}` : ''}`;
}
