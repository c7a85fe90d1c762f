import type { Algorithm } from '@colife/shared/algorithms/algorithm.ts';
import { type CellFormat, tilePlaneCount } from '@colife/shared/cells/states.ts';
import type { TileWindow } from '@colife/shared/cells/tile-window.ts';
import { TileLayer } from './tile-layer.ts';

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
