import { Cells, CHUNK_SIDE } from '@colife/shared/cells/cells.ts';
import type { Size } from '@colife/shared/cells/torus.ts';
import { noteDemand } from '@colife/shared/demand.ts';
import { isFullSize } from '@colife/shared/pattern/golly-grid.ts';
import { type Pattern, plainPattern } from '@colife/shared/pattern/pattern.ts';
import { randomCells } from '@colife/shared/pattern/transform.ts';
import { grouped } from '@colife/shared/refusal.ts';

/** As many as 4096 x 4096 cells have. */
const MOST_FILLED_CHUNKS = 2 ** 14;
/** On a torus that is too large to fill, a side up to the first length is filled; of a longer one, the second. */
const FILLED_SIDE = 2048;
const PATCH_SIDE = 256;

/** A random start. `density` is the share of cells that live. */
export function soup(size: Size, density: number, maxChunks: number): Pattern {
  const pattern = { ...plainPattern(new Cells()), size, positioned: true };
  if (density === 0) return pattern;
  const chunks = Math.ceil(size[0] / CHUNK_SIDE) * Math.ceil(size[1] / CHUNK_SIDE);
  const fits = chunks <= Math.min(maxChunks, MOST_FILLED_CHUNKS);
  const [width, height] = size.map((side) => (fits || side <= FILLED_SIDE ? side : PATCH_SIDE));
  noteDemand('chunks', (width / CHUNK_SIDE) * (height / CHUNK_SIDE));
  pattern.cells = randomCells(width, height, density, Math.random);
  // Nobody expects the endless universe to be filled.
  if ((width < size[0] || height < size[1]) && !isFullSize(size)) {
    const patch = `${grouped(width)} x ${grouped(height)}`;
    pattern.warnings.push(
      `This universe is too large to fill at random, so only ${patch} cells were filled.`,
    );
  }
  return pattern;
}
