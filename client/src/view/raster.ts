import { type Cells, CHUNK_SIDE, lowestBit } from '@colife/shared/cells/cells.ts';
import { readChunkStates } from '@colife/shared/cells/states.ts';
import type { Point } from '@colife/shared/cells/torus.ts';
import { groupBy } from '@colife/shared/group-by.ts';
import type { Axis } from './axis.ts';
import type { Camera } from './camera.ts';

export const GRADE_BITS = 3;
export const GRADES: number = 2 ** GRADE_BITS;
const NIBBLES = 0x11111111;

/** Tiles of any level in one colour, moved by `offset` cells. */
export interface Layer {
  tiles: Cells;
  level: number;
  pixel: number;
  offset?: Point;
  /** For tiles with states: the pixel of each. One that has none gets `pixel`. */
  shades?: number[];
  /**
   * A word for each bit of a grade, for each row of `tiles`. `shades` then has a pixel for each grade of a dead cell, and
   * after those for each of a live one. Such a layer comes first, and its first shade is the ground.
   */
  grades?: Uint32Array;
}

/** The shade number of every fourth cell of a row from `first` on, in the eight nibbles of a word. */
function shadeNumbers(low: number, middle: number, high: number, alive: number, first: number): number {
  return (
    ((low >>> first) & NIBBLES) |
    (((middle >>> first) & NIBBLES) << 1) |
    (((high >>> first) & NIBBLES) << 2) |
    (((alive >>> first) & NIBBLES) << 3)
  );
}

/** The visible cells as a bitmap with one pixel for each bit of the camera's level. */
export class Raster {
  pixels: Uint32Array<ArrayBuffer> = new Uint32Array(0);
  /** The length of a row of `pixels`, of which the first `width` are in use. */
  stride = 0;
  width = 0;
  height = 0;
  /** The first bit that shows, counted in bits from the origin. */
  left = 0;
  top = 0;
  private ground = 0;
  private clearedRows = 0;
  /** Of the tile that is being painted. */
  private readonly states = new Uint8Array(CHUNK_SIDE * CHUNK_SIDE);
  /** The shades of the graded layer that is being painted. */
  private readonly gradeShades = new Uint32Array(2 * GRADES);

  constructor(private readonly camera: Camera) {}

  /** Paints the layers in order on a plain ground, wherever a copy of them shows. */
  draw(ground: number, layers: Layer[]): void {
    this.alignWithCamera();
    this.ground = ground;
    this.clearedRows = 0;
    for (const layer of layers) this.paint(layer);
    this.clearDownTo(this.height);
  }

  private alignWithCamera(): void {
    const { across, down, pitch } = this.camera;
    [this.left, this.width] = this.visibleBits(across);
    [this.top, this.height] = this.visibleBits(down);
    // Sized by the screen alone, so that panning allocates nothing.
    const [stride, rows] = [across, down].map((axis) => Math.ceil(axis.extent / pitch) + 2);
    if (stride !== this.stride || stride * rows !== this.pixels.length) {
      this.stride = stride;
      this.pixels = new Uint32Array(stride * rows);
    }
  }

  private clearDownTo(row: number): void {
    const end = Math.min(this.height, Math.ceil(row));
    if (end <= this.clearedRows) return;
    this.pixels.fill(this.ground, this.clearedRows * this.stride, end * this.stride);
    this.clearedRows = end;
  }

  /** The bitmap is larger than the processor's cache, so each band is cleared just before it is painted. */
  private paint(layer: Layer): void {
    const { tiles: planes, level, pixel, grades, offset = { x: 0, y: 0 } } = layer;
    const shades = grades ? undefined : layer.shades;
    if (grades) this.gradeShades.set(layer.shades ?? []);
    const tiles = shades ? planes.occupied() : planes;
    const { across, down } = this.camera;
    const tileSpan = CHUNK_SIDE * 2 ** level;
    const bitSpan = 2 ** this.camera.level;
    const growth = 2 ** level / bitSpan;
    const rows = groupBy(tiles.ys.subarray(0, tiles.count).keys(), (index) => tiles.ys[index]);
    const bands = rows.flatMap((indices) =>
      down
        .copies(tiles.ys[indices[0]] * tileSpan + offset.y, tileSpan)
        .map((at) => ({ top: at / bitSpan - this.top, indices })),
    );
    const leftsByColumn = new Map<number, number[]>();
    for (const x of new Set(tiles.xs.subarray(0, tiles.count))) {
      const lefts = across.copies(x * tileSpan + offset.x, tileSpan).map((at) => at / bitSpan - this.left);
      leftsByColumn.set(x, lefts);
    }
    for (const { top, indices } of bands.sort((a, b) => a.top - b.top)) {
      this.clearDownTo(top + CHUNK_SIDE * growth);
      for (const index of indices) {
        if (shades) readChunkStates(planes, tiles.xs[index], tiles.ys[index], this.states);
        for (const left of leftsByColumn.get(tiles.xs[index]) ?? []) {
          if (growth === 1 && grades) this.paintGradedTile(layer, index, Math.floor(left), Math.floor(top));
          else if (growth === 1 && !shades)
            this.paintTile(tiles.rows, index, Math.floor(left), Math.floor(top), pixel);
          else this.paintScaledTile(tiles.rows, index, left, top, growth, pixel, shades);
        }
      }
    }
  }

  private visibleBits(axis: Axis): [first: number, count: number] {
    const span = 2 ** this.camera.level;
    const [from, to] = axis.visible();
    const first = Math.floor(from / span);
    return [first, Math.ceil(to / span) - first];
  }

  private columnsInView(left: number): number {
    const cutLeft = Math.max(0, -left) | 0;
    const cutRight = Math.max(0, left + CHUNK_SIDE - this.width) | 0;
    return cutLeft + cutRight >= CHUNK_SIDE ? 0 : (-1 << cutLeft) & (-1 >>> cutRight);
  }

  private paintTile(rows: Uint32Array, index: number, left: number, top: number, pixel: number): void {
    const { pixels, stride } = this;
    const mask = this.columnsInView(left);
    const end = Math.min(CHUNK_SIDE, this.height - top) | 0;
    for (let row = Math.max(0, -top) | 0; row < end; row++) {
      const start = ((top + row) * stride + left) | 0;
      for (let bits = rows[index * CHUNK_SIDE + row] & mask; bits !== 0; bits &= bits - 1) {
        pixels[start + lowestBit(bits)] = pixel;
      }
    }
  }

  private paintGradedTile(layer: Layer, index: number, left: number, top: number): void {
    const { pixels, stride, gradeShades } = this;
    const { rows, xs, ys } = layer.tiles;
    const grades = layer.grades as Uint32Array;
    const mask = this.columnsInView(left);
    // A tile that the seam cuts short overlaps the next copy of the torus, and must not paint its ground there.
    const span = CHUNK_SIDE * 2 ** layer.level;
    const { across, down } = this.camera;
    const isWhole =
      mask === -1 && (xs[index] + 1) * span <= across.side && (ys[index] + 1) * span <= down.side;
    const end = Math.min(CHUNK_SIDE, this.height - top) | 0;
    for (let row = Math.max(0, -top) | 0; row < end; row++) {
      const start = ((top + row) * stride + left) | 0;
      const at = index * CHUNK_SIDE + row;
      const low = grades[at * GRADE_BITS] | 0;
      const middle = grades[at * GRADE_BITS + 1] | 0;
      const high = grades[at * GRADE_BITS + 2] | 0;
      const alive = rows[at] | 0;
      const marked = (low | middle | high | alive) & mask;
      if (marked === 0) continue;
      let first = shadeNumbers(low, middle, high, alive, 0);
      let second = shadeNumbers(low, middle, high, alive, 1);
      let third = shadeNumbers(low, middle, high, alive, 2);
      let fourth = shadeNumbers(low, middle, high, alive, 3);
      if (isWhole) {
        for (let to = start; to < start + CHUNK_SIDE; to += 4) {
          pixels[to] = gradeShades[first & 15];
          pixels[to + 1] = gradeShades[second & 15];
          pixels[to + 2] = gradeShades[third & 15];
          pixels[to + 3] = gradeShades[fourth & 15];
          first >>= 4;
          second >>= 4;
          third >>= 4;
          fourth >>= 4;
        }
        continue;
      }
      for (let bits = marked; bits !== 0; bits &= bits - 1) {
        const bit = lowestBit(bits);
        pixels[start + bit] = gradeShades[shadeNumbers(low, middle, high, alive, bit) & 15];
      }
    }
  }

  /** A bit covers `growth` pixels each way, and never less than one, so a lone cell cannot vanish. */
  private paintScaledTile(
    rows: Uint32Array,
    index: number,
    left: number,
    top: number,
    growth: number,
    pixel: number,
    shades?: number[],
  ): void {
    const { pixels, stride, width, height } = this;
    const side = Math.max(1, growth);
    for (let row = 0; row < CHUNK_SIDE; row++) {
      const y = Math.floor(top + row * growth);
      const [firstLine, endLine] = [Math.max(0, y), Math.min(height, y + side)];
      if (firstLine >= endLine) continue;
      for (let bits = rows[index * CHUNK_SIDE + row] | 0; bits !== 0; bits &= bits - 1) {
        const x = Math.floor(left + lowestBit(bits) * growth);
        const shade = shades?.[this.states[row * CHUNK_SIDE + lowestBit(bits)]] ?? pixel;
        const from = Math.max(0, x);
        const to = Math.min(width, x + side);
        for (let line = firstLine; line < endLine; line++) {
          for (let column = from; column < to; column++) pixels[line * stride + column] = shade;
        }
      }
    }
  }
}
