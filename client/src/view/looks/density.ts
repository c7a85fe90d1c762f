import { type Cells, CHUNK_SIDE } from '@colife/shared/cells/cells.ts';
import { type TileWindow, tileSpan } from '@colife/shared/cells/tile-window.ts';
import type { Box } from '@colife/shared/cells/torus.ts';
import { expanded } from '@colife/shared/cells/tree/cell-tree.ts';
import { decodeState } from '@colife/shared/cells/universe-state.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { signal } from '@preact/signals';
import type { Board } from '../../board/board.ts';
import { trials } from '../../board/trials/remote-trials.ts';
import type { Palette } from '../palette.ts';
import { GRADE_BITS, type Layer } from '../raster.ts';
import { GRADE_WORDS, type GradedTiles, gradedLife } from './grades.ts';
import type { Look } from './look.ts';
import { PacedJob } from './paced-job.ts';

const MOST_CHUNKS = 65_536;
/** The rest after a count grows with what it fetched, which keeps a viewer to about 200 KB a second. */
const REST = { leastMs: 400, msPerChunk: 0.6, afterFailureMs: 5000 };

/**
 * Zoomed out, a tile says only whether anything lives under a pixel. So the cells in view are fetched and counted now
 * and then. The picture still decides which pixels are lit, and the count only how brightly.
 */
export class DensityLook implements Look {
  /** Why the last count failed. */
  readonly trouble = signal<'too-large' | 'unavailable' | null>(null);
  private counted: { level: number; planes: Cells[] } | null = null;
  private countedKey = '';
  private shown: { picture: Picture; graded: GradedTiles } | null = null;
  private readonly job: PacedJob;

  constructor(
    private readonly board: Board,
    private readonly redraw: () => void,
  ) {
    this.job = new PacedJob(redraw);
  }

  layers(picture: Picture, { ground, densities }: Palette, plain: Layer[]): Layer[] {
    const { window, generation, population, bounds } = picture;
    if (!window?.level) return plain;
    const key = JSON.stringify([window, generation, population, bounds]);
    if (key !== this.countedKey) void this.job.offer(() => this.count(picture, window, key));
    if (this.counted?.level !== window.level) return plain;
    if (this.shown?.picture !== picture)
      this.shown = { picture, graded: withGrades(picture.tiles, this.counted.planes) };
    return gradedLife(this.shown.graded, window.level, ground, densities);
  }

  dispose(): void {
    this.job.stop();
  }

  private async count({ size }: Picture, window: TileWindow, key: string): Promise<number> {
    const { level } = window;
    const span = tileSpan(level);
    const [width, height] = [window.columns, window.rows].map((tiles, axis) =>
      Math.min(tiles * span, size[axis]),
    );
    try {
      const cells = await this.cellsIn({ x: window.x * span, y: window.y * span, width, height });
      this.counted = { level, planes: await trials.density(cells.alive(), level) };
      [this.countedKey, this.shown, this.trouble.value] = [key, null, null];
      return Math.max(REST.leastMs, cells.count * REST.msPerChunk);
    } catch (error) {
      const isTooLarge = error instanceof Refusal && error.code === 'too-large';
      if (isTooLarge) this.countedKey = key;
      this.counted = null;
      this.trouble.value = isTooLarge ? 'too-large' : 'unavailable';
      return REST.afterFailureMs;
    } finally {
      this.redraw();
    }
  }

  /** A read takes less than a copy, and is not counted against the downloads of a whole class's address. */
  private cellsIn(box: Box): Promise<Cells> {
    const { board } = this;
    return board
      .read(box)
      .catch(async () => expanded(decodeState(await board.copy({ box, maxChunks: MOST_CHUNKS })).cells));
  }
}

function withGrades(tiles: Cells, planes: Cells[]): GradedTiles {
  const grades = new Uint32Array(tiles.count * GRADE_WORDS);
  for (const [bit, plane] of planes.entries()) {
    for (let index = 0; index < tiles.count; index++) {
      const source = plane.indexOf(tiles.xs[index], tiles.ys[index]) * CHUNK_SIDE;
      for (let row = 0; source >= 0 && row < CHUNK_SIDE; row++)
        grades[index * GRADE_WORDS + row * GRADE_BITS + bit] = plane.rows[source + row];
    }
  }
  return { tiles, grades };
}
