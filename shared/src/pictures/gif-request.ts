import type { Theme } from '../cells/cell-colours.ts';
import type { Box } from '../cells/torus.ts';
import { grouped, Refusal } from '../refusal.ts';

export const GIF_LIMITS = {
  frames: 2000,
  sidePixels: 800,
  mebibytes: 16,
  /** Browsers slow a faster GIF down to 10 frames a second. */
  fps: 50,
} as const;

export const DEFAULT_FPS = 10;

export interface GifRequest {
  from: number;
  /** The last frame is the last step that does not pass it. */
  to: number;
  /** Generations from one frame to the next; 1 by default. */
  step?: number;
  fps?: number;
  /** By default, the box of all cells that live in any frame. */
  box?: Box;
  theme?: Theme;
}

/** Refuses a range that no GIF can hold. */
export function countFrames({ from, to, step = 1 }: GifRequest): number {
  if (to < from) {
    const range = `generation ${grouped(from)} back to ${grouped(to)}`;
    throw new Refusal('bad-request', `A GIF runs forward, not from ${range}.`);
  }
  const frames = Math.floor((to - from) / step) + 1;
  if (frames <= GIF_LIMITS.frames) return frames;
  const [limit, least] = [GIF_LIMITS.frames, Math.floor((to - from) / GIF_LIMITS.frames) + 1].map(grouped);
  throw new Refusal(
    'too-large',
    `That GIF would have ${grouped(frames)} frames; the limit is ${limit}. Take a step of ${least} or more.`,
  );
}
