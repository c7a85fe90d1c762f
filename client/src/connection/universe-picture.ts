import type { Algorithm } from '@colife/shared/algorithms/algorithm.ts';
import { emptyCells } from '@colife/shared/cells/states.ts';
import { type View, windowOf } from '@colife/shared/cells/tile-window.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';

/** The picture of a universe that is computed here. */
export function pictureOf(
  universe: Algorithm,
  view: View | null,
  { running, verdict }: Pick<Picture, 'running' | 'verdict'>,
): Picture {
  const { size, wrap, format, generation, population, scores, bounds, areal } = universe;
  const window = view && windowOf(view, size);
  const tiles = window ? universe.tiles(window) : emptyCells(format.kind);
  const markers = view ? universe.markers(view) : [];
  const figures = { size, wrap, states: format.states, generation, population, scores, bounds, areal };
  return { ...figures, running, verdict, markers, window, tiles };
}
