// A zoom is CSS pixels per cell. Only certain zooms occur, so that every cell is equally wide.

import { MAX_LEVEL } from '@colife/shared/cells/tile-window.ts';
import { grouped } from '@colife/shared/refusal.ts';

export const MAX_ZOOM = 32;
const MIN_ZOOM = 2 ** -MAX_LEVEL;
/** Comfortable for drawing, with a finger too. */
export const DRAWING_ZOOM = 16;

const CLOSE_ZOOMS = [MAX_ZOOM, 24, 20, 16, 12, 10, 8, 6, 5, 4, 3, 2];

/** The largest allowed zoom that is at most `zoom`. */
export function zoomAtMost(zoom: number): number {
  return CLOSE_ZOOMS.find((each) => each <= zoom) ?? Math.max(MIN_ZOOM, 2 ** Math.floor(Math.log2(zoom)));
}

export function nearestZoom(zoom: number): number {
  const below = zoomAtMost(zoom);
  const above = below < 1 ? below * 2 : (CLOSE_ZOOMS.findLast((each) => each > below) ?? below);
  return zoom * zoom > below * above ? above : below;
}

/** The next power of two in a direction, as Golly zooms. */
export function steppedZoom(zoom: number, direction: 1 | -1): number {
  const exponent = Math.log2(zoom);
  return 2 ** (direction > 0 ? Math.floor(exponent) + 1 : Math.ceil(exponent) - 1);
}

export function levelOf(zoom: number): number {
  return zoom < 1 ? Math.round(-Math.log2(zoom)) : 0;
}

/** Cells to pixels, as Golly writes a scale: 1:8 is close, 2^20:1 is far. */
export function scaleLabel(zoom: number): string {
  if (zoom >= 1) return `1:${zoom}`;
  return levelOf(zoom) <= 9 ? `${1 / zoom}:1` : `2^${levelOf(zoom)}:1`;
}

export function scaleInWords(zoom: number): string {
  if (zoom === 1) return '1 pixel a cell';
  return zoom > 1 ? `${zoom} pixels a cell` : `${grouped(1 / zoom)} cells a pixel`;
}
