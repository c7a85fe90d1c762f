import { FULL_SIZE, type Size } from '../cells/torus.ts';
import { isFullSize } from './golly-grid.ts';
import { type Pattern, plainPattern } from './pattern.ts';
import { randomCells } from './transform.ts';

/** The usual soup of a census: half of 16 x 16 cells, with all the room there is. */
const SEARCH_SOUP = { side: 16, density: 0.5 };
/** A smaller universe is filled, up to this side. */
const FILLING = { side: 256, density: 0.375 };

/** The same cells for the same seed and size, in every release, since rooms store seeds. */
export function soup(seed: string, size: Size = FULL_SIZE): Pattern {
  const isEndless = isFullSize(size);
  const { side, density } = isEndless ? SEARCH_SOUP : FILLING;
  const cells = randomCells(Math.min(side, size[0]), Math.min(side, size[1]), density, randomFrom(seed));
  return { ...plainPattern(cells), name: `Soup ${seed}`, size: isEndless ? null : size };
}

/** Two counters that the seed has stirred, each passed through MurmurHash3's finaliser. */
function randomFrom(seed: string): () => number {
  const mixed = (word: number): number => {
    const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
    const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
    return twice ^ (twice >>> 16);
  };
  let [low, high] = [1, 2];
  for (let at = 0; at < seed.length; at++)
    [low, high] = [high, mixed(low + mixed(high + seed.charCodeAt(at)))];
  return () => (mixed(mixed(low++) ^ high) >>> 0) / 2 ** 32;
}
