import type { Cells } from '@colife/shared/cells/cells.ts';
import { type Box, FULL_SIDE, type Point, readable, type Size } from '@colife/shared/cells/torus.ts';
import type { CellList } from '@colife/shared/protocol/game.ts';
import { type Palette, strokeColour } from '../../../view/palette.ts';

/** All that a board for playing shows. Its camera is not the player's to move: it goes where the game is. */
export interface Scene {
  view: Box;
  size: Size;
  wrap: boolean;
  cells: Cells;
  zones: { box: Box; colour: number; label?: string; isOwn?: boolean }[];
  /** Cells that have not landed. */
  entry?: { cells: CellList; colour: number };
}

export interface Placing {
  /** Pixels a cell. */
  pitch: number;
  /** Of the cell (0, 0), in pixels. */
  left: number;
  top: number;
}

const GRID_FROM_PITCH = 12;

export function placing(view: Box, width: number, height: number): Placing {
  const pitch = Math.min(width / view.width, height / view.height);
  return {
    pitch,
    left: width / 2 - (view.x + view.width / 2) * pitch,
    top: height / 2 - (view.y + view.height / 2) * pitch,
  };
}

export function paintScene(
  canvas: HTMLCanvasElement,
  scene: Scene,
  palette: Palette,
  caret: Point | null,
): void {
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const { width, height } = canvas;
  const { size, cells, zones, entry } = scene;
  const { pitch, left, top } = placing(scene.view, width, height);
  const ratio = devicePixelRatio;
  const pixels = (
    x: number,
    y: number,
    across = 1,
    down = 1,
    inset = 0,
  ): [number, number, number, number] => {
    const [fromX, fromY] = [Math.round(left + x * pitch), Math.round(top + y * pitch)];
    const [toX, toY] = [Math.round(left + (x + across) * pitch), Math.round(top + (y + down) * pitch)];
    return [
      fromX + inset,
      fromY + inset,
      Math.max(1, toX - fromX - 2 * inset),
      Math.max(1, toY - fromY - 2 * inset),
    ];
  };
  const fill = (colour: string, alpha = 1): void => {
    [context.fillStyle, context.strokeStyle, context.globalAlpha] = [colour, colour, alpha];
  };
  const isEndless = size.includes(FULL_SIDE);

  fill(isEndless ? palette.ground : palette.outside);
  context.fillRect(0, 0, width, height);
  fill(palette.ground);
  if (!isEndless) context.fillRect(...pixels(0, 0, ...size));

  for (const { box, colour, isOwn } of zones) {
    const place = pixels(box.x, box.y, box.width, box.height);
    fill(strokeColour(colour, palette), isOwn ? 0.1 : 0.05);
    context.fillRect(...place);
    context.globalAlpha = 0.2;
    for (let at = 1; pitch >= GRID_FROM_PITCH * ratio && at < box.width; at++) {
      const [x, y] = pixels(box.x + at, box.y + at);
      context.fillRect(x, place[1], 1, place[3]);
      context.fillRect(place[0], y, place[2], 1);
    }
    context.globalAlpha = isOwn ? 0.9 : 0.45;
    context.lineWidth = (isOwn && pitch > 4 * ratio ? 2 : 1) * ratio;
    context.strokeRect(...place);
  }

  // Beyond a torus's edge lies its other side, which shows faintly.
  const copies = (side: number): number[] => (scene.wrap && !isEndless ? [-side, 0, side] : [0]);
  const gap = Math.round(pitch / 24);
  for (const dx of copies(size[0])) {
    for (const dy of copies(size[1])) {
      const neutral = cells.further.reduce((rest, plane) => rest.subtract(plane), cells.alive());
      for (const [at, plane] of [neutral, ...cells.further].entries()) {
        fill(at === 0 ? palette.seam : strokeColour(at - 1, palette), dx === 0 && dy === 0 ? 1 : 0.2);
        plane.forEachCell((x, y) =>
          context.fillRect(...pixels(readable(x, size[0]) + dx, readable(y, size[1]) + dy, 1, 1, gap)),
        );
      }
    }
  }

  for (const [x, y] of entry?.cells ?? []) {
    const place = pixels(x, y, 1, 1, Math.round(pitch / 6));
    fill(strokeColour(entry?.colour ?? 0, palette));
    context.fillRect(...place);
    fill(palette.cell);
    context.lineWidth = Math.max(1, pitch / 16);
    context.strokeRect(...place);
  }

  context.font = `600 ${12 * ratio}px Inter, system-ui, sans-serif`;
  context.textAlign = 'center';
  for (const { box, colour, label } of zones) {
    fill(strokeColour(colour, palette));
    const [x, y, across] = pixels(box.x, box.y, box.width);
    const text = [label ?? '', x + across / 2, y - 5 * ratio, Math.max(2 * across, 80 * ratio)] as const;
    // The rim keeps a name readable over cells of its own colour.
    Object.assign(context, { strokeStyle: palette.ground, lineWidth: 4 * ratio, lineJoin: 'round' });
    context.strokeText(...text);
    context.fillText(...text);
  }

  fill(palette.accent);
  context.lineWidth = 2 * ratio;
  if (caret) context.strokeRect(...pixels(caret.x, caret.y));
}
