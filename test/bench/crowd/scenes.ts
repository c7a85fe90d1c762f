import type { View } from '@colife/shared/cells/tile-window.ts';
import type { Box } from '@colife/shared/cells/torus.ts';

export const GUN: Box = { x: 0, y: 0, width: 990, height: 979 };
/** A 1920 x 1080 screen with the whole gun and the players' corner on it. */
export const SCREEN: View = { x: -400, y: -50, width: 1920, height: 1080, level: 0 };
export const ALL_OF_GEMINI: View = {
  x: -1_800_000,
  y: -100_000,
  width: 1920 * 4096,
  height: 1080 * 4096,
  level: 12,
};
