import { CHUNK_SIDE } from '../../cells/cells.ts';
import { FULL_SIDE } from '../../cells/torus.ts';
import { mostStateBytes } from '../../cells/universe-state.ts';
import { noteDemand } from '../../demand.ts';
import { grouped, type Refusal } from '../../refusal.ts';
import { checkChunkCount } from '../pattern-limits.ts';
import { lowBits } from '../transform.ts';
import type { Draft } from './draft.ts';
import type { Lines } from './lines.ts';

const LONG_RUN = 1024;

export function runTooLong(lines: Lines): Refusal {
  return lines.refusal(`A run is too long: a side is at most ${grouped(FULL_SIDE)} cells.`, 'too-large');
}

/**
 * Turns runs of live cells, given in reading order, into chunks. A few bytes can ask for billions of cells,
 * so long runs are only counted until the file has ended, and too many are refused before any is painted.
 */
export class RunPainter {
  /** x, y, length and state of each. */
  private readonly longRuns: number[] = [];
  private lastY = Number.NaN;
  private cellsInRow = 0;
  /** The fewest chunks that the long runs can fill: in the current row of chunks, and in those above it. */
  private chunksInBand = 0;
  private chunksAbove = 0;
  private cellsInLongRuns = 0;

  constructor(private readonly draft: Draft) {}

  add(x: number, y: number, length: number, state = 1): void {
    if (length < LONG_RUN) {
      this.paint(x, y, length, state);
      return;
    }
    if (Math.floor(y / CHUNK_SIDE) !== Math.floor(this.lastY / CHUNK_SIDE)) {
      this.chunksAbove += this.chunksInBand;
      this.chunksInBand = 0;
    }
    this.cellsInRow = y === this.lastY ? this.cellsInRow + length : length;
    this.lastY = y;
    this.chunksInBand = Math.max(this.chunksInBand, this.cellsInRow / CHUNK_SIDE);
    const { maxChunks } = this.draft;
    checkChunkCount(this.chunksAbove + this.chunksInBand, maxChunks);
    this.cellsInLongRuns += length;
    noteDemand('stateBytes', mostStateBytes(this.chunksAbove + this.chunksInBand, this.cellsInLongRuns));
    this.longRuns.push(x, y, length, state);
  }

  finish(): void {
    const { longRuns } = this;
    for (let at = 0; at < longRuns.length; at += 4)
      this.paint(longRuns[at], longRuns[at + 1], longRuns[at + 2], longRuns[at + 3]);
  }

  private paint(x: number, y: number, length: number, state: number): void {
    for (let done = 0; done < length; done += CHUNK_SIDE) {
      this.draft.addBits(x + done, y, lowBits(Math.min(CHUNK_SIDE, length - done)), state);
    }
  }
}
