// A grade from 0 to 7 for each bit of some tiles, and the shades that show it.
import { type Cells, CHUNK_SIDE } from '@colife/shared/cells/cells.ts';
import { gradient, toPixel } from '../palette.ts';
import { GRADE_BITS, GRADES, type Layer } from '../raster.ts';

export const GRADE_WORDS: number = CHUNK_SIDE * GRADE_BITS;

export interface GradedTiles {
  tiles: Cells;
  /** As in `Layer`. */
  grades: Uint32Array;
}

/** The colours of grades 0 to 7. */
export function ramp(stops: string[]): string[] {
  return Array.from({ length: GRADES }, (_, grade) => gradient(stops, grade / (GRADES - 1)));
}

/** Live cells show their grade, and take the place of colours and states. */
export function gradedLife(graded: GradedTiles, level: number, ground: string, stops: string[]): Layer[] {
  const shades = [...ramp([ground]), ...ramp(stops)].map((colour) => toPixel(colour));
  return [{ ...graded, level, pixel: shades[GRADES], shades }];
}

/** Dead cells show their grade, under the live ones as they would be anyway. */
export function gradedGround(graded: GradedTiles, stops: string[], [alive, ...colours]: Layer[]): Layer[] {
  const { level, pixel } = alive;
  const shades = [...ramp(stops).map((colour) => toPixel(colour)), ...Array(GRADES).fill(pixel)];
  return [{ ...graded, level, pixel, shades }, ...(alive.shades ? [alive] : colours)];
}
