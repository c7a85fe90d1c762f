import { createHash } from 'node:crypto';
import type { Theme } from '@colife/shared/cells/cell-colours.ts';
import type { ThumbnailTiles } from '@colife/shared/pictures/thumbnail.ts';
import { LRUCache } from 'lru-cache';
import { MEBIBYTE } from '../memory/account.ts';
import { type AsJob, onBehalfOf } from '../memory/requester.ts';
import type { PatternJobs } from '../patterns/pattern-jobs.ts';
import type { RoomKey, RoomPreview } from '../store/catalogue.ts';
import type { Store } from '../store/store.ts';
import { noSuchRoom } from './directory.ts';

const KEPT_BYTES = 2 * MEBIBYTE;
const PAINTER = onBehalfOf('thumbnails');

/** Pictures of rooms from what the store holds, so that any node can answer and none loads a room. */
export class Thumbnails {
  /** By a hash of all that they show. Those who ask for one at once share its painting. */
  private readonly files = new LRUCache<string, Uint8Array, () => Promise<Uint8Array>>({
    maxSize: KEPT_BYTES,
    sizeCalculation: (file) => file.length,
    fetchMethod: (_key, _stale, { context: paint }) => paint(),
    ignoreFetchAbort: true,
  });
  private readonly ofCheckpoints = new LRUCache<string, ThumbnailTiles>({
    maxSize: KEPT_BYTES,
    sizeCalculation: ({ tiles }) => tiles.length + 500,
  });

  constructor(
    private readonly store: Store,
    private readonly jobs: PatternJobs,
  ) {}

  async png(key: RoomKey, theme: Theme, asJob: AsJob): Promise<Uint8Array> {
    const room = await this.store.call('readPreview', key);
    if (!room) throw noSuchRoom();
    const stored = await this.store.call('readThumbnailTiles', room.id);
    // Format 2 stored them without the rule, which gives the colours of the states.
    const tiles = stored?.rule ? stored : await this.fromCheckpoint(room, asJob);
    const shading = { theme, colours: room.settings.colours ?? false };
    const hash = createHash('sha256')
      .update(JSON.stringify([tiles, shading]))
      .digest('base64');
    return this.files.forceFetch(hash, { context: () => this.jobs.thumbnail(tiles, shading, PAINTER) });
  }

  /** A room that stores no tiles has not been opened since it was made, or since the upgrade. */
  private async fromCheckpoint({ id, progress }: RoomPreview, asJob: AsJob): Promise<ThumbnailTiles> {
    const { store, jobs, ofCheckpoints } = this;
    const latest = await store.call('latestCheckpoint', id);
    if (!latest) throw noSuchRoom();
    const key = [id, progress.timeline, latest.generation, latest.sequence].join();
    const tiles =
      ofCheckpoints.get(key) ??
      (await asJob(async (job) => {
        await job.reserve(2 * latest.bytes);
        return jobs.thumbnailTiles((await store.call('readCheckpoint', id, latest)).state, job);
      }));
    ofCheckpoints.set(key, tiles);
    return tiles;
  }
}
