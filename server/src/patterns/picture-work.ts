import { openUniverse } from '@colife/shared/algorithms/open-universe.ts';
import { channels } from '@colife/shared/cells/cell-colours.ts';
import type { Clip } from '@colife/shared/pictures/clip.ts';
import { drawGif } from '@colife/shared/pictures/gif.ts';
import type { GifRequest } from '@colife/shared/pictures/gif-request.ts';
import { paletteOf, type Shading } from '@colife/shared/pictures/paint.ts';
import {
  paintThumbnail,
  readThumbnailTiles,
  THUMBNAIL_SIZE,
  type ThumbnailTiles,
} from '@colife/shared/pictures/thumbnail.ts';
import { encode } from 'fast-png';
import type { MemoryAccount } from '../memory/account.ts';

export interface GifJob {
  request: GifRequest;
  colours: boolean;
  maxChunks: number;
  seconds: number;
  /** In shared memory. Its one number goes from 0 to 1. */
  progress: Float32Array;
}

/** The work on pictures that would hold up the socket thread or a room's ticks. */
export class PictureWork {
  constructor(private readonly memory: MemoryAccount) {}

  thumbnailTiles(state: Uint8Array): ThumbnailTiles {
    const universe = openUniverse(state, { memory: this.memory });
    try {
      return readThumbnailTiles(universe);
    } finally {
      universe.dispose();
    }
  }

  thumbnail(tiles: ThumbnailTiles, shading: Shading): Uint8Array {
    const [width, height] = THUMBNAIL_SIZE;
    const palette = paletteOf(tiles.rule, tiles.format, shading).map(channels);
    return encode({ width, height, data: paintThumbnail(tiles), channels: 1, depth: 8, palette });
  }

  /** Null if it takes more than its seconds. A second try keeps the progress of the first until it passes that. */
  gif(clip: Clip, { request, seconds, progress, ...options }: GifJob): Uint8Array | null {
    const deadline = performance.now() + seconds * 1000;
    const { memory } = this;
    const slices = drawGif(clip, request, { ...options, memory, cacheBytes: memory.cacheBytes });
    do {
      const slice = slices.next();
      if (slice.done) return slice.value;
      progress[0] = Math.max(progress[0], slice.value);
    } while (performance.now() < deadline);
    slices.return(new Uint8Array());
    return null;
  }
}
