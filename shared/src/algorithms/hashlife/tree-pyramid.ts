import { addProjection, type Projection } from '../../cells/arcs.ts';
import { CHUNK_SIDE, COLOURS } from '../../cells/cells.ts';
import type { TileWindow } from '../../cells/tile-window.ts';
import type { Size } from '../../cells/torus.ts';
import { LEAF_LEVEL } from '../../cells/tree/cell-tree.ts';
import { QUARTERS } from '../../cells/tree/rearrange-tree.ts';
import { type Pyramid, type Square, type TileVisitor, tileBoxes } from '../pyramid.ts';
import type { Forest } from './forest.ts';

/** Reads a root by position. It lasts until the forest next collects. */
export class TreePyramid implements Pyramid {
  readonly projectionLevel = 0;
  /** A tree can hold more squares than there is time to look at. */
  readonly mostSquares = 2 ** 15;

  constructor(
    private readonly forest: Forest,
    private readonly root: number,
    private readonly level: number,
    readonly size: Size,
    readonly wraps: boolean,
  ) {}

  get population(): number {
    return this.forest.calls.cellsOf(this.root, this.level, 0);
  }

  get scores(): number[] {
    const { calls, format } = this.forest;
    return Array.from({ length: COLOURS }, (_, colour) =>
      format.kind === 'colours' ? calls.cellsOf(this.root, this.level, 1 + colour) : 0,
    );
  }

  get liveChunks(): number {
    return this.forest.calls.chunksOf(this.root, this.level);
  }

  get planes(): number[] {
    return Array.from({ length: this.forest.planes }, (_, plane) => plane);
  }

  children(parent?: Square): Square[] {
    const { forest } = this;
    const level = parent ? parent.level + LEAF_LEVEL : this.level;
    const side = 2 ** level;
    const [x, y] = [parent?.left ?? 0, parent?.top ?? 0].map((inside) => inside - (inside % side));
    return QUARTERS.flatMap((quarter) => {
      const address = forest.child(parent?.address ?? this.root, quarter);
      const edges = address && forest.extent(address, level - 1);
      if (!edges) return [];
      const corner = [x + ((quarter & 1) * side) / 2, y + ((quarter >> 1) * side) / 2];
      const [left, top, right, bottom] = edges.map((edge, at) => edge + corner[at % 2]);
      return { address, level: level - 1 - LEAF_LEVEL, left, top, right, bottom };
    });
  }

  addProjection(projection: Projection, { address, left, top }: Square, axis: 0 | 1): void {
    const rows = this.forest.rowsOf(address, 0);
    let bits = 0;
    for (let row = 0; row < CHUNK_SIDE; row++)
      bits |= axis === 0 ? rows[row] : Number(rows[row] !== 0) << row;
    addProjection(projection, (axis === 0 ? left : top) >>> 5, bits);
  }

  readChunk(chunkX: number, chunkY: number, plane = 0): Uint32Array {
    let node = this.root;
    for (let bit = this.level - LEAF_LEVEL - 1; bit >= 0; bit--)
      node = this.forest.child(node, ((chunkX >> bit) & 1) + 2 * ((chunkY >> bit) & 1));
    const isInside = Math.max(chunkX, chunkY) < 2 ** (this.level - LEAF_LEVEL);
    return this.forest.rowsOf(isInside ? node : 0, plane);
  }

  visitTiles(window: TileWindow, visit: TileVisitor, plane: number): void {
    const { forest } = this;
    const tileLevel = window.level + LEAF_LEVEL;
    const tiles: [x: number, y: number, rows: Uint32Array][] = [];
    let top = this.root;
    for (let level = this.level; level < tileLevel; level++) top = forest.join(top, 0, 0, 0);
    for (const box of tileBoxes(window, this.size)) {
      const search = (node: number, side: number, x: number, y: number): void => {
        if (node === 0 || x + side <= box.x || y + side <= box.y) return;
        if (x >= box.x + box.width || y >= box.y + box.height) return;
        const rows = side === 1 && forest.overview(node, tileLevel, plane);
        if (rows) tiles.push([x, y, rows.slice()]);
        for (let at = 0; at < 4 && side > 1; at++)
          search(forest.child(node, at), side / 2, x + ((at & 1) * side) / 2, y + ((at >> 1) * side) / 2);
      };
      search(top, 2 ** Math.max(0, this.level - tileLevel), 0, 0);
    }
    for (const [x, y, rows] of tiles) visit(x, y, rows, 0);
  }
}
