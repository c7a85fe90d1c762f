import type { Algorithm } from '@colife/shared/algorithms/algorithm.ts';
import { ByteWriter } from '@colife/shared/binary/byte-writer.ts';
import { Cells } from '@colife/shared/cells/cells.ts';
import { ChunkPositionWriter, writeChunkChange } from '@colife/shared/cells/chunk-codec.ts';
import { type CellFormat, tilePlaneCount } from '@colife/shared/cells/states.ts';
import { type TileWindow, windowTest } from '@colife/shared/cells/tile-window.ts';

/** The tiles that a viewer was sent: a window of an earlier layer. */
interface HeldTiles {
  layer: TileLayer;
  window: TileWindow;
}

/** Encoded tile bodies, by the tile's index. An empty range means that there is nothing to send. */
class BodyCache {
  readonly writer = new ByteWriter(256);
  readonly starts: number[] = [];
  readonly ends: number[] = [];

  encode(index: number, tiles: Cells, before?: Cells, beforeIndex?: number): void {
    if (this.starts[index] !== undefined) return;
    this.starts[index] = this.writer.length;
    writeChunkChange(this.writer, tiles, index, before, beforeIndex);
    this.ends[index] = this.writer.length;
  }
}

/** The watched tiles of one plane and level at one state number. Each delta is encoded once, whoever watches it. */
class TileLayer {
  readonly tiles: Cells;
  private readonly windows = new Map<string, number[]>();
  private listedTiles = 0;
  /** Keyed by the layer that the deltas are from; whole tiles are under this layer itself. */
  private bodies = new WeakMap<TileLayer, BodyCache>();

  constructor(
    private readonly plane: number,
    expectedTiles: number,
  ) {
    this.tiles = new Cells(expectedTiles);
  }

  /** Roughly the memory that this layer keeps alive. */
  get bytes(): number {
    return this.tiles.bytes + this.listedTiles * 8 + this.windows.size * 128;
  }

  has(window: TileWindow): boolean {
    return this.windows.has(keyOf(window));
  }

  /** Once the universe has moved on, only the tiles themselves are of use. */
  dropBodies(): void {
    this.bodies = new WeakMap();
  }

  /** The list of deltas that turns what a viewer holds into this window. The universe must be current. */
  deltas(universe: Algorithm, window: TileWindow, held: HeldTiles | null): Uint8Array {
    const list = new DeltaList();
    const { tiles } = this;
    const indices = this.read(universe, window);
    const wasHeld = held ? windowTest(held.window, universe.size) : () => false;
    const whole = this.bodiesFrom(this);
    const changes = held && held.layer !== this ? this.bodiesFrom(held.layer) : null;
    for (const index of indices) {
      const x = tiles.xs[index];
      const y = tiles.ys[index];
      const before = held && wasHeld(x, y) ? held.layer.tiles.indexOf(x, y) : -1;
      if (before < 0) {
        whole.encode(index, tiles);
        list.add(x, y, whole, index);
      } else if (held && changes) {
        changes.encode(index, tiles, held.layer.tiles, before);
        list.add(x, y, changes, index);
      }
    }
    if (held && changes) held.layer.addEmptied(list, held.window, windowTest(window, universe.size), tiles);
    return list.finish();
  }

  /** A tile that has emptied is cancelled by its own old bits. */
  private addEmptied(
    list: DeltaList,
    window: TileWindow,
    isWatched: (x: number, y: number) => boolean,
    current: Cells,
  ): void {
    const whole = this.bodiesFrom(this);
    for (const index of this.windows.get(keyOf(window)) ?? []) {
      const x = this.tiles.xs[index];
      const y = this.tiles.ys[index];
      if (!isWatched(x, y) || current.indexOf(x, y) >= 0) continue;
      whole.encode(index, this.tiles);
      list.add(x, y, whole, index);
    }
  }

  private read(universe: Algorithm, window: TileWindow): number[] {
    const known = this.windows.get(keyOf(window));
    if (known) return known;
    const indices: number[] = [];
    const { tiles } = this;
    universe.readTiles(
      window,
      (x, y, rows, offset) => indices.push(tiles.addChunk(x, y, rows, offset)),
      this.plane,
    );
    this.windows.set(keyOf(window), indices);
    this.listedTiles += indices.length;
    return indices;
  }

  private bodiesFrom(layer: TileLayer): BodyCache {
    const cache = this.bodies.get(layer) ?? new BodyCache();
    this.bodies.set(layer, cache);
    return cache;
  }
}

class DeltaList {
  private readonly entries = new ByteWriter(1024);
  private readonly positions = new ChunkPositionWriter(this.entries);
  private count = 0;

  add(x: number, y: number, cache: BodyCache, index: number): void {
    const start = cache.starts[index];
    const end = cache.ends[index];
    if (start === end) return;
    const { entries } = this;
    this.count++;
    this.positions.write(x, y);
    entries.reserve(end - start);
    // A body is a few dozen bytes: a loop costs less than making a subarray for it.
    for (let at = start; at < end; at++) entries.buffer[entries.length++] = cache.writer.buffer[at];
  }

  finish(): Uint8Array {
    const list = new ByteWriter(this.entries.length + 8);
    list.unsigned(this.count);
    list.bytes(this.entries.buffer.subarray(0, this.entries.length));
    return list.buffer.subarray(0, list.length);
  }
}

function keyOf({ level, x, y, columns, rows }: TileWindow): string {
  return `${level},${x},${y},${columns},${rows}`;
}

/** The tiles that a viewer was sent: a window of an earlier stack. */
export interface HeldStack {
  stack: TileStack;
  window: TileWindow;
}

/** The watched tiles of one level at one state number: a layer for each plane. */
export class TileStack {
  private readonly layers: TileLayer[] = [];

  constructor(
    private readonly format: CellFormat,
    private readonly level: number,
  ) {}

  get bytes(): number {
    return this.layers.reduce((total, layer) => total + layer.bytes, 0);
  }

  /** Whether deltas for that format can build on this. */
  has(window: TileWindow, { kind, states }: CellFormat): boolean {
    return kind === this.format.kind && states === this.format.states && !!this.layers[0]?.has(window);
  }

  dropBodies(): void {
    for (const layer of this.layers) layer.dropBodies();
  }

  /** A list of deltas for each plane. */
  deltas(universe: Algorithm, window: TileWindow, held: HeldStack | null): Uint8Array[] {
    return Array.from({ length: tilePlaneCount(this.format, this.level) }, (_, plane) => {
      const before = held && { layer: held.stack.layers[plane], window: held.window };
      this.layers[plane] ??= new TileLayer(plane, Math.ceil((before?.layer.tiles.count ?? 0) * 1.1));
      return this.layers[plane].deltas(universe, window, before);
    });
  }
}
