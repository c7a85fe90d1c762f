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

const TIME_LAPSE_FRAMES = 240;
/** A time-lapse runs evenly for about so many generations. After that, each frame adds a share of the age. */
const EVEN_GENERATIONS = 300;

export interface GifRequest {
  from: number;
  /** The last frame is the last step that does not pass it. */
  to: number;
  /** Generations from one frame to the next; 1 by default. */
  step?: number;
  fps?: number;
  /** By default, the box of all cells that live in any frame, or the focus where that would be too large. */
  box?: Box;
  /** Without a box: true always follows the focus, and false never does. */
  follow?: boolean;
  /** In place of a step: a few hundred frames from end to end, ever further apart in a long run. */
  timeLapse?: boolean;
  theme?: Theme;
}

/** Refuses a range that no GIF can hold. */
export function countFrames({ from, to, step = 1, timeLapse }: GifRequest): number {
  if (to < from) {
    const range = `generation ${grouped(from)} back to ${grouped(to)}`;
    throw new Refusal('bad-request', `A GIF runs forward, not from ${range}.`);
  }
  if (timeLapse) return Math.min(TIME_LAPSE_FRAMES, to - from + 1);
  const frames = Math.floor((to - from) / step) + 1;
  if (frames <= GIF_LIMITS.frames) return frames;
  const [limit, least] = [GIF_LIMITS.frames, Math.floor((to - from) / GIF_LIMITS.frames) + 1].map(grouped);
  throw new Refusal(
    'too-large',
    `That GIF would have ${grouped(frames)} frames; the limit is ${limit}. Take a step of ${least} or more.`,
  );
}

/** The generation of each frame. */
export function generationsOf(request: GifRequest): number[] {
  const { from, to, step = 1, timeLapse } = request;
  const frames = countFrames(request);
  // Each frame takes one generation, and the rest are shared out along the curve.
  const rest = to - from - (frames - 1);
  const curve = (frame: number): number =>
    Math.floor(EVEN_GENERATIONS * Math.expm1((Math.log1p(rest / EVEN_GENERATIONS) * frame) / (frames - 1)));
  return Array.from({ length: frames }, (_, frame) => {
    if (!timeLapse) return from + frame * step;
    return frame === frames - 1 ? to : from + frame + curve(frame);
  });
}
