import { type ByteReader, damaged } from '../../binary/byte-reader.ts';
import { ByteWriter } from '../../binary/byte-writer.ts';
import { addProjection, type Projection } from '../../cells/arcs.ts';
import { type Cells, CHUNK_SIDE, COLOURS } from '../../cells/cells.ts';
import { writePlanesHeader, writeSoleColour } from '../../cells/plane-codec.ts';
import { type CellFormat, planeCount } from '../../cells/states.ts';
import type { TileWindow } from '../../cells/tile-window.ts';
import { type Box, readable, type Size, wrap } from '../../cells/torus.ts';
import type { RuleCircuit } from '../../rule/compiler/rule-circuit.ts';
import type { CrewOptions } from '../crew.ts';
import { type Pyramid, type Square, type TileVisitor, tileBoxes } from '../pyramid.ts';
import { ChunkCrew } from './chunk-crew.ts';
import { chunkProgram } from './chunk-program.ts';
import { Kernel } from './kernel.ts';

/** A universe with more chunks than this has a memory of its own. */
export const MOST_SHARED_CHUNKS = 4096;

/** A tile as the kernel hands it over: x, y and 32 rows. */
export const TILE_WORDS: number = 2 + CHUNK_SIDE;

/** The chunks of one universe inside a kernel's memory. */
export class ChunkStore implements Pyramid {
  /** A branch has 8x8 slots. */
  readonly projectionLevel = 3;
  readonly mostSquares: number = Number.POSITIVE_INFINITY;
  readonly kernel: Kernel;
  readonly address: number;
  crew: ChunkCrew | null = null;
  private program!: WebAssembly.Module;

  constructor(
    readonly size: Size,
    readonly wraps: boolean,
    readonly format: CellFormat,
    circuit: RuleCircuit,
    expectedChunks: number,
    private readonly crewOptions: CrewOptions,
  ) {
    const { threads = 1, eagerThreads } = crewOptions;
    const isLarge = expectedChunks > MOST_SHARED_CHUNKS / 2 || eagerThreads;
    this.kernel = isLarge ? Kernel.own(threads > 1) : Kernel.shared();
    this.address = this.kernel.create(this, size[0] - 1, size[1] - 1, wraps, circuit.planes, this.isColoured);
    this.setRule(circuit);
  }

  get isColoured(): boolean {
    return this.format.kind === 'colours';
  }

  get planes(): number[] {
    const used = this.kernel.calls.planesOf(this.address);
    return Array.from({ length: planeCount(this.format) }, (_, plane) => plane).filter(
      (plane) => (used >> plane) & 1,
    );
  }

  get population(): number {
    return this.kernel.calls.populationOf(this.address);
  }

  get scores(): number[] {
    this.kernel.calls.readScores(this.address);
    return [...this.kernel.words.subarray(0, COLOURS)];
  }

  get allocatedChunks(): number {
    return this.kernel.calls.allocatedChunksOf(this.address);
  }

  /** Chunks, branches and colour planes, empty ones included. */
  get squares(): number {
    return this.kernel.calls.squaresOf(this.address);
  }

  get liveChunks(): number {
    return this.kernel.calls.liveChunksOf(this.address);
  }

  get areal(): Box {
    this.kernel.calls.readAreal(this.address);
    const { words } = this.kernel;
    const [width, height] = this.size;
    return {
      x: readable(words[0], width),
      y: readable(words[1], height),
      width: words[2] + 1,
      height: words[3] + 1,
    };
  }

  set areal({ x, y, width, height }: Box) {
    const { size } = this;
    const [reachX, reachY] = [Math.min(width, size[0]) - 1, Math.min(height, size[1]) - 1];
    this.kernel.calls.setAreal(this.address, wrap(x, size[0]), wrap(y, size[1]), reachX, reachY);
  }

  /** The rule must have the store's format. */
  setRule(circuit: RuleCircuit): void {
    this.program = chunkProgram(circuit, this.isColoured, this.kernel.isThreaded);
    this.crew?.dispose();
    this.crew = this.kernel.isThreaded
      ? new ChunkCrew(this.kernel, this.program, circuit.bytes ?? 0, this.crewOptions)
      : null;
    this.kernel.use(this.program);
    const { phases, hasTies, rule, planes, survey } = circuit;
    this.kernel.calls.setRule(
      this.address,
      phases > 1,
      hasTies,
      rule.range,
      circuit.weight ?? planes + (survey?.cost ?? 0),
    );
  }

  /** Returns how many generations it ran; see `run` in assembly/step.ts. */
  run(generations: number, maxWork: number, maxChunks: number): number {
    this.kernel.use(this.program);
    const run = (): number => this.kernel.calls.run(this.address, generations, maxWork, maxChunks);
    return this.crew ? this.crew.share(this.address, run) : run();
  }

  readChunk(chunkX: number, chunkY: number, plane = 0): Uint32Array {
    this.kernel.calls.readChunk(this.address, chunkX, chunkY, plane);
    return this.kernel.words;
  }

  /** Gives cells the states or colours that they have in a value of the store's format. */
  paint(cells: Cells): void {
    this.edit(cells.occupied(), [cells, ...cells.further.slice(0, planeCount(this.format) - 1)], false);
  }

  clear(cells: Cells): void {
    const occupied = cells.occupied();
    this.edit(occupied, [occupied], true);
  }

  addProjection(projection: Projection, square: Square, axis: 0 | 1): void {
    this.kernel.calls.readProjection(this.address, square.address, axis);
    const first = ((axis === 0 ? square.left : square.top) >>> 8) * 8;
    const { words } = this.kernel;
    for (let at = 0; at < 8; at++) if (words[at] !== 0) addProjection(projection, first + at, words[at]);
  }

  children(branch?: Square): Square[] {
    const count = this.kernel.calls.listChildren(this.address, branch?.address ?? 0);
    const { words } = this.kernel;
    const squares: Square[] = [];
    for (let at = 0; at < count * 6; at += 6) {
      squares.push({
        address: words[at],
        level: 3 * words[at + 1],
        left: words[at + 2],
        top: words[at + 3],
        right: words[at + 4],
        bottom: words[at + 5],
      });
    }
    return squares;
  }

  visitTiles(window: TileWindow, visit: TileVisitor, plane: number): void {
    const batches: Uint32Array[] = [];
    for (const part of tileBoxes(window, this.size))
      this.readTiles(plane, window.level, part, (batch) => batches.push(batch.slice()));
    for (const batch of batches) {
      for (let at = 0; at < batch.length; at += TILE_WORDS) visit(batch[at], batch[at + 1], batch, at + 2);
    }
  }

  /** Passes on batches of the live tiles in a rectangle of tiles. `take` must not use any universe. */
  readTiles(
    plane: number,
    level: number,
    { x, y, width, height }: Box,
    take: (tiles: Uint32Array) => void,
  ): void {
    const { kernel } = this;
    kernel.draining(
      () => kernel.calls.readTiles(this.address, plane, level, x, y, x + width - 1, y + height - 1),
      (bytes) => take(kernel.words.subarray(0, bytes / 4)),
    );
  }

  /** The bytes of `header`, then the cells as `encodeState` writes them, always in the same order. */
  encode(header: ByteWriter = new ByteWriter(8), withColours = true): Uint8Array {
    const lists = [this.encodePlane(0)];
    const between = new ByteWriter(2);
    const { kind } = this.format;
    const isDone =
      this.isColoured && (!withColours || writeSoleColour(between, this.scores, this.population));
    for (let plane = 1; !isDone && plane <= Math.max(...this.planes); plane++)
      lists.push(this.encodePlane(plane));
    const further = lists.slice(1, lists.findLastIndex(([count]) => count[0] !== 0) + 1);
    if (further.length > 0) writePlanesHeader(between, kind, further.length);
    const parts = [header.finish(), ...lists[0], between.finish(), ...further.flat()];
    const whole = new Uint8Array(parts.reduce((total, part) => total + part.length, 0));
    let length = 0;
    for (const part of parts) {
      whole.set(part, length);
      length += part.length;
    }
    return whole;
  }

  /** Reads the entries of a list of chunks, whose count has been read, some thousands at a time. */
  decode(reader: ByteReader, count: number, beforePart?: (entriesLeft: number) => void): void {
    const { kernel } = this;
    kernel.calls.startList(count);
    while (kernel.calls.entriesLeft() !== 0) {
      beforePart?.(kernel.calls.entriesLeft());
      const part = reader.buffer.subarray(reader.offset, reader.offset + kernel.bytes.length);
      kernel.bytes.set(part);
      const used = kernel.calls.readEntries(this.address, part.length, part.length === reader.remaining);
      if (used < 0) throw damaged('a cell lies outside the torus');
      if (used > part.length) throw damaged('it ends too early');
      reader.offset += used;
    }
  }

  dispose(): void {
    this.crew?.dispose();
    this.kernel.destroy(this, this.address);
  }

  /** A list of chunks in parts, of which the first is its count. */
  private encodePlane(plane: number): Uint8Array[] {
    const { kernel } = this;
    const parts: Uint8Array[] = [];
    const count = new ByteWriter(8);
    count.unsigned(
      kernel.draining(
        () => kernel.calls.writeEntries(this.address, plane),
        (bytes) => parts.push(kernel.bytes.slice(0, bytes)),
      ),
    );
    return [count.finish(), ...parts];
  }

  private edit({ count, xs, ys }: Cells, planes: Cells[], clears: boolean): void {
    for (let index = 0; index < count; index++) {
      const { words } = this.kernel;
      let given = 0;
      for (let plane = 0; plane < planes.length; plane++) {
        const { rows } = planes[plane];
        const at = planes[plane].xs === xs ? index : planes[plane].indexOf(xs[index], ys[index]);
        if (at < 0) continue;
        for (let row = 0; row < CHUNK_SIDE; row++)
          words[plane * CHUNK_SIDE + row] = rows[at * CHUNK_SIDE + row];
        given |= 1 << plane;
      }
      this.kernel.calls.paintChunk(this.address, xs[index], ys[index], given, clears);
    }
  }
}
