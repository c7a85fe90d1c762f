import type { Cells } from '../cells/cells.ts';
import type { Verdict } from '../cells/summary.ts';
import type { TileWindow } from '../cells/tile-window.ts';
import type { Box, Point, Size } from '../cells/torus.ts';

/** What one viewer sees at one moment. It is the same whether it came as tiles or from a mirror. */
export interface Picture {
  size: Size;
  /** False on a bounded plane. */
  wrap: boolean;
  /** How many states a cell can have under the present rule. */
  states: number;
  generation: number;
  population: number;
  /** The live cells of each of the 8 colours. */
  scores: number[];
  running: boolean;
  bounds: Box | null;
  areal: Box | null;
  verdict: Verdict | null;
  /** For each direction in which cells live outside the view, a point at the nearest of them. */
  markers: Point[];
  /** @internal Null until a view has been asked for. */
  window: TileWindow | null;
  /** @internal The window's tiles, with their planes; a missing one is empty. The next picture of the same window may reuse the set. */
  tiles: Cells;
}
