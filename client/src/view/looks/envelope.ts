import { Cells, CHUNK_SIDE } from '@colife/shared/cells/cells.ts';
import { coarsened } from '@colife/shared/cells/density.ts';
import { type TileWindow, windowTest } from '@colife/shared/cells/tile-window.ts';
import { expanded } from '@colife/shared/cells/tree/cell-tree.ts';
import { decodeState } from '@colife/shared/cells/universe-state.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { signal } from '@preact/signals';
import type { Board } from '../../board/board.ts';
import { specimenOn, trials } from '../../board/trials/remote-trials.ts';
import type { Palette } from '../palette.ts';
import { GRADE_BITS, type Layer } from '../raster.ts';
import { GRADE_WORDS, type GradedTiles, gradedGround } from './grades.ts';
import type { Look } from './look.ts';
import { PacedJob } from './paced-job.ts';

const MOST_RUN_CHUNKS = 16_384;
/** Of each level. Past this, the envelope takes no more. */
const MOST_KEPT_CHUNKS = 131_072;
const REST = { leastMs: 150, afterCopyMs: 2000 };

/** What has been gathered since one moment. */
class TouchRecord {
  /** Every generation up to this one has been dealt with. */
  reached: number;
  /** The whole universe at `reached`, as far as it is known: an edit may have come since. */
  held: Cells | null = null;
  isTooLarge = false;
  /** Each level has all that the finer ones have. */
  private readonly levels = new Map<number, Cells>();

  constructor(readonly since: number) {
    this.reached = since;
  }

  at(level: number): Cells {
    const tiles = this.levels.get(level) ?? new Cells();
    if (!this.levels.has(level)) {
      const finer = Math.max(...[...this.levels.keys()].filter((each) => each < level));
      if (finer >= 0) tiles.addAll(coarsened(this.at(finer), level - finer));
      this.levels.set(level, tiles);
    }
    return tiles;
  }

  /** False if there is no room. */
  add(tiles: Cells, level: number): boolean {
    const kept = this.at(level);
    if (kept.count > MOST_KEPT_CHUNKS) return false;
    // Only what is new is worth coarsening.
    let fresh = [...this.levels.keys()].some((each) => each > level) ? tiles.alive().subtract(kept) : tiles;
    let from = level;
    for (const each of [...this.levels.keys()].sort((a, b) => a - b)) {
      if (each < level) continue;
      if (each > from) [fresh, from] = [coarsened(fresh, each - from), each];
      this.at(each).addBitmap(fresh);
    }
    return true;
  }
}

/**
 * Every cell that has lived since a moment. Pictures skip generations and end at the screen's edge, so what they leave
 * out is run again in a worker. That counts only if it ends as the board did, since it knows of no edit on the way.
 */
export class EnvelopeLook implements Look {
  readonly since = signal(0);
  /** Some generations are known only by their pictures. */
  readonly hasGaps = signal(false);
  private record = new TouchRecord(0);
  private last: Picture | null = null;
  private graded: GradedTiles | null = null;
  /** Used again for each picture. */
  private grades = new Uint32Array(0);
  private timeline: unknown;
  private readonly job: PacedJob;

  constructor(
    private readonly board: Board,
    private readonly redraw: () => void,
  ) {
    this.job = new PacedJob(redraw);
    this.restart();
  }

  restart(): void {
    const { picture, state } = this.board;
    this.record = new TouchRecord(picture.generation);
    [this.since.value, this.hasGaps.value] = [picture.generation, false];
    [this.last, this.graded, this.timeline] = [null, null, state.timeline];
    this.redraw();
  }

  layers(picture: Picture, { ground, envelope }: Palette, plain: Layer[]): Layer[] {
    const { window, generation } = picture;
    if (!window) return plain;
    const { last } = this;
    if (generation < (last ?? picture).generation || this.board.state.timeline !== this.timeline) {
      this.restart();
      // A new timeline may be announced while the old one's picture still shows.
      this.last = last;
    }
    const { record } = this;
    if (picture !== this.last) this.see(picture, window.level);
    if (generation > record.reached && !record.isTooLarge) void this.job.offer(() => this.catchUp(picture));
    this.graded ??= this.inView(picture, window);
    return gradedGround(this.graded, [ground, envelope], plain);
  }

  dispose(): void {
    this.job.stop();
  }

  private see(picture: Picture, level: number): void {
    const { record } = this;
    const { tiles, generation, population } = picture;
    if (!record.add(tiles, level)) this.hasGaps.value = true;
    const follows = generation - record.reached <= (record.held ? 1 : 0);
    if (follows && level === 0 && tiles.population() === population)
      [record.reached, record.held] = [generation, tiles.copy()];
    [this.last, this.graded] = [picture, null];
  }

  /** Resolves with the time to rest. */
  private async catchUp({ generation, population, tiles, window, size, wrap }: Picture): Promise<number> {
    const { board, record } = this;
    const { reached, held } = record;
    const seen = window?.level === 0 ? tiles.alive() : new Cells();
    const runFrom = async (start: Cells): Promise<Cells | null> => {
      const sample = { ...specimenOn(board, start), generation: reached, size, wrap };
      const { cells, touched, isCutShort } = await trials.forecast(sample, generation - reached);
      if (isCutShort || cells.population() !== population || seen.copy().subtract(cells).population() > 0)
        return null;
      return record.add(touched.addAll(start.alive()), 0) ? cells : null;
    };
    let [end, restMs] = [null as Cells | null, REST.leastMs];
    try {
      end = held && (await runFrom(held));
      if (!end) {
        restMs = REST.afterCopyMs;
        const copy = await board.copy({ generation: reached, maxChunks: MOST_RUN_CHUNKS });
        end = await runFrom(expanded(decodeState(copy).cells));
      }
    } catch (error) {
      record.isTooLarge = error instanceof Refusal && error.code === 'too-large';
    }
    if (generation > record.reached) [record.reached, record.held] = [generation, end];
    if (!end && record === this.record) this.hasGaps.value = true;
    this.graded = null;
    this.redraw();
    return restMs;
  }

  private inView({ tiles: alive, size }: Picture, window: TileWindow): GradedTiles {
    const touched = this.record.at(window.level);
    const isInView = windowTest(window, size);
    const { xs, ys, count } = touched;
    const shown = [...xs.subarray(0, count).keys()].filter((index) => isInView(xs[index], ys[index]));
    const tiles = alive.alive();
    const most = (tiles.count + shown.length) * GRADE_WORDS;
    if (this.grades.length < most) this.grades = new Uint32Array(2 * most);
    const grades = this.grades.fill(0, 0, tiles.count * GRADE_WORDS);
    for (const index of shown) {
      let at = tiles.open(xs[index], ys[index]) * GRADE_WORDS;
      for (let row = index * CHUNK_SIDE; row < (index + 1) * CHUNK_SIDE; row++, at += GRADE_BITS)
        grades[at] = grades[at + 1] = grades[at + 2] = touched.rows[row];
    }
    return { tiles, grades };
  }
}
