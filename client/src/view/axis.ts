import { FULL_SIDE, shortWay, wrap } from '@colife/shared/cells/torus.ts';

/** How much of a framed torus always stays on screen, in device pixels. */
const KEPT_IN_SIGHT = 96;

/**
 * One direction of the screen, laid over one side of the torus. Its cell coordinates are not wrapped:
 * they run on across the seam, and the torus repeats along them.
 */
export class Axis {
  /** The cell, with a fraction, at pixel 0. */
  start = 0;
  /** The screen's length in device pixels. */
  extent = 1;
  /** Device pixels per cell. */
  scale = 1;
  side: number = FULL_SIDE;
  /** False on a bounded plane, which has no copies. */
  wraps = true;
  /** Where the copy of the torus that is being looked at begins. */
  home: number = -FULL_SIDE / 2;
  /** How many cells of the next copies show around a framed torus. */
  margin = 0;

  /** A torus shorter than the screen is shown once, in a frame, and so is any plane. */
  get framed(): boolean {
    return !this.wraps || this.side * this.scale < this.extent;
  }

  get middle(): number {
    return this.start + this.extent / 2 / this.scale;
  }

  setSide(side: number, wraps: boolean): void {
    this.wraps = wraps;
    this.side = side;
    this.home = side === FULL_SIDE ? -FULL_SIDE / 2 : 0;
  }

  toPixel(cell: number): number {
    return Math.round(cell * this.scale) - Math.round(this.start * this.scale);
  }

  toCell(pixel: number): number {
    return (pixel + Math.round(this.start * this.scale)) / this.scale;
  }

  /** The copy of a cell that lies in the frame, or else the one nearest the middle of the screen. */
  nearest(cell: number): number {
    if (!this.wraps && this.side < FULL_SIDE) return cell;
    const anchor = this.framed ? this.home : Math.round(this.middle);
    return anchor + (this.framed ? wrap(cell - anchor, this.side) : shortWay(anchor, cell, this.side));
  }

  /** From the middle of the screen to a cell, the shortest way that there is. */
  distanceTo(cell: number): number {
    return this.wraps ? shortWay(this.middle, cell, this.side) : this.nearest(cell) - this.middle;
  }

  /** The cells that show, from the first to one past the last. */
  visible(): [from: number, to: number] {
    const from = Math.floor(this.toCell(0));
    const to = Math.ceil(this.toCell(this.extent));
    if (!this.framed) return [from, to];
    return [Math.max(from, this.home - this.margin), Math.min(to, this.home + this.side + this.margin)];
  }

  /** Where each visible copy of a stretch of cells begins. */
  copies(first: number, length: number): number[] {
    const [from, to] = this.visible();
    if (!this.wraps && this.side < FULL_SIDE) return first < to && first + length > from ? [first] : [];
    const earliest = from - Math.min(length, this.side) + 1;
    const starts = [];
    for (let at = earliest + wrap(first - earliest, this.side); at < to; at += this.side) starts.push(at);
    return starts;
  }

  /** After a move: a frame cannot leave the screen, and otherwise home is the copy under the middle. */
  settle(): void {
    if (!this.framed) {
      this.home += Math.floor((this.middle - this.home) / this.side) * this.side;
      return;
    }
    const kept = Math.min(this.side, KEPT_IN_SIGHT / this.scale);
    const least = this.home + kept - this.extent / this.scale;
    this.start = Math.min(Math.max(this.start, least), this.home + this.side - kept);
  }
}
