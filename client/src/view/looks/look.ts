import type { Picture } from '@colife/shared/protocol/picture.ts';
import type { Palette } from '../palette.ts';
import type { Layer } from '../raster.ts';

/** A way to look at a board, other than the plain one. */
export interface Look {
  /** What to paint for a picture, given what would be painted without it. Called for every frame. */
  layers(picture: Picture, palette: Palette, plain: Layer[]): Layer[];
  dispose?(): void;
}
