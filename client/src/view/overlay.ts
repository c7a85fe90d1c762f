import type { Cells } from '@colife/shared/cells/cells.ts';
import type { Box, Point } from '@colife/shared/cells/torus.ts';
import type { Camera } from './camera.ts';
import type { PlayerColour } from './palette.ts';

/** Cells that are not in the universe yet, or are about to leave it. */
export interface GhostLayer {
  cells: Cells;
  alive: boolean;
  colour: string;
  offset?: Point;
}

export interface Outline {
  box: Box;
  colour: string;
  style: 'filled' | 'plain' | 'dashed';
  /** Written above its top left corner, if there is space. */
  label?: string;
}

export interface NamedCursor {
  cell: Point;
  name: string;
  colour: PlayerColour;
  /** From 0 to 1, which is the default. */
  nameOpacity?: number;
}

/** A sign on each of some cells, which leaves the cell itself to be seen. */
export interface GlyphLayer {
  cells: Cells;
  colour: string;
  shape: 'wash' | 'dot' | 'cross';
}

export interface Caption {
  cell: Point;
  text: string;
  /** It stands on a pin in the cell's middle, or on its top left corner. */
  anchor: 'pin' | 'corner';
}

/** What is drawn over the universe. */
export interface Overlay {
  ghosts: GhostLayer[];
  /** For shapes whose code only one tool needs. */
  drawings: ((context: CanvasRenderingContext2D, camera: Camera) => void)[];
  glyphs: GlyphLayer[];
  outlines: Outline[];
  captions: Caption[];
  cursors: NamedCursor[];
}

/** Adds what it wants drawn over the cells. */
export type Decorator = (overlay: Overlay) => void;

export function emptyOverlay(): Overlay {
  return { ghosts: [], drawings: [], glyphs: [], outlines: [], captions: [], cursors: [] };
}
