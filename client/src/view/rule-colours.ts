// How a rule's states look: their colours, and the icons of a rule file.
import { forEachState } from '@colife/shared/cells/states.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import { stateColours } from '@colife/shared/rule/cell-format.ts';
import { iconsOf } from '@colife/shared/rule/families/rule-file/icons.ts';
import { type FileRule, RULE_FILE } from '@colife/shared/rule/families/rule-file/rule-file.ts';
import { parseRule } from '@colife/shared/rule/rule.ts';
import type { Camera } from './camera.ts';
import type { Palette } from './palette.ts';
import type { Raster } from './raster.ts';

const ICONS_FROM_ZOOM = 12;

export type IconPainter = (
  context: CanvasRenderingContext2D,
  camera: Camera,
  raster: Raster,
  picture: Picture,
) => void;

export function coloursOf(rule: string, palette: Palette): string[] {
  return stateColours(parseRule(rule), palette);
}

/** Null for a rule without icons. */
export function iconPainter(name: string, palette: Palette, shades: number[]): IconPainter | null {
  const rule = parseRule(name);
  const icons = rule.family === RULE_FILE.name && iconsOf(rule as FileRule, palette);
  if (!icons) return null;
  const { side } = icons;
  const sheet = Object.assign(document.createElement('canvas'), {
    width: side,
    height: side * (rule.states - 1),
  });
  const paper = sheet.getContext('2d') as CanvasRenderingContext2D;
  paper.putImageData(new ImageData(icons.pixels, side), 0, 0);
  paper.globalCompositeOperation = 'destination-over';
  paper.fillStyle = palette.ground;
  paper.fillRect(0, 0, sheet.width, sheet.height);
  return (context, { across, down, pitch, zoom }, raster, { tiles, window }) => {
    if (window?.level !== 0 || zoom < ICONS_FROM_ZOOM) return;
    context.imageSmoothingEnabled = pitch < side;
    forEachState(tiles, (x, y, state) => {
      for (const left of across.copies(x, 1)) {
        for (const top of down.copies(y, 1)) {
          // Where a stroke or another way to look has painted the cell, that stays.
          if (raster.pixels[(top - raster.top) * raster.stride + left - raster.left] !== shades[state] >>> 0)
            continue;
          context.drawImage(
            sheet,
            0,
            (state - 1) * side,
            side,
            side,
            across.toPixel(left),
            down.toPixel(top),
            pitch,
            pitch,
          );
        }
      }
    });
  };
}
