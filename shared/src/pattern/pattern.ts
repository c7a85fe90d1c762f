import type { Cells } from '../cells/cells.ts';
import type { Point, Size } from '../cells/torus.ts';
import type { CellTree } from '../cells/tree/cell-tree.ts';
import type { Label } from './labels.ts';

/** What a file says about its pattern in words. */
export interface PatternNotes {
  name: string | null;
  author: string | null;
  comments: string[];
  /**
   * Where the cells are. RLE and macrocell write them as comments, and `takeLabels` finds them there.
   * @internal
   */
  labels?: Label[];
}

/** What a pattern file holds, whatever its format. `Life.from` gives access to its cells. */
export interface Pattern extends PatternNotes {
  /**
   * Wrapped on `size`, or on 2^32 without one. With no position, the file's first cell is (0, 0).
   * A huge macrocell file stays a tree.
   * @internal
   */
  cells: Cells | CellTree;
  /** In its canonical spelling; null if the file gives none. */
  rule: string | null;
  /** The text of the rule file that `rule` names, unless that is built in. */
  ruleFile?: string;
  /** Null if the file gives no torus or plane. */
  size: Size | null;
  /** False for a bounded plane, beyond whose edges all cells are dead. */
  wrap?: false;
  /**
   * Set if the file asks for an endless grid, as `:T0,0` does, and so does not leave the size open.
   * @internal
   */
  unbounded?: true;
  /**
   * Where the file's top left cell lies among `cells`, if its comments may hold labels, which count from there.
   * @internal
   */
  corner?: Point;
  generation: number | null;
  /** Whether the file fixes where the cells lie. */
  positioned: boolean;
  /** What was doubtful about the file, one line each, for the person who opened it. */
  warnings: string[];
}

/** Cells with nothing said about them. */
export function plainPattern(cells: Cells): Pattern & { cells: Cells } {
  return {
    cells,
    name: null,
    author: null,
    comments: [],
    rule: null,
    size: null,
    generation: null,
    positioned: false,
    warnings: [],
  };
}
