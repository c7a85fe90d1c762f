import type { View } from '@colife/shared/cells/tile-window.ts';
import { type Box, type Point, readable, type Size, wrap } from '@colife/shared/cells/torus.ts';
import { Axis } from './axis.ts';
import { DRAWING_ZOOM, levelOf, MAX_ZOOM, nearestZoom, steppedZoom, zoomAtMost } from './zoom.ts';

/** The wrapped cells shown around a framed torus, in CSS pixels. */
const FRAME_MARGIN = 72;
/** Zooming out stops when the whole torus is this many pixels long. */
const SMALLEST_TORUS = 4;
/** A fit leaves a tiny pattern this many cells of room. */
const SMALLEST_FIT = 28;

/** A cell in the middle of the screen, and a zoom. */
export interface Place extends Point {
  zoom: number;
}

/** Which cells lie under which pixels. Pixels are device pixels throughout. */
export class Camera {
  readonly across = new Axis();
  readonly down = new Axis();
  zoom: number = DRAWING_ZOOM;
  /** Device pixels per CSS pixel. */
  ratio = 1;
  /** The part of the screen that no bar or panel covers. */
  openArea: Box = { x: 0, y: 0, width: 1, height: 1 };
  /** The parts that bars and panels do cover. */
  covers: Box[] = [];
  /** The pixel at which something was last centred, until the picture is dragged from there. */
  centredAt: Point | null = null;

  /** What stays in place when the screen changes its size. */
  anchor: 'top-left' | 'middle' = 'top-left';

  /** The pixel that keys and buttons zoom at, so that what was just found stays where it is. */
  get focus(): Point {
    return this.centredAt && this.isOpen(this.centredAt) ? this.centredAt : middleOf(this.openArea);
  }

  get size(): Size {
    return [this.across.side, this.down.side];
  }

  get wraps(): boolean {
    return this.across.wraps;
  }

  get screen(): Box {
    return { x: 0, y: 0, width: this.across.extent, height: this.down.extent };
  }

  get torus(): Box {
    return { x: this.across.home, y: this.down.home, width: this.across.side, height: this.down.side };
  }

  get level(): number {
    return levelOf(this.zoom);
  }

  /** The side of one bit on screen. A whole number, which keeps edges crisp at any pixel ratio. */
  get pitch(): number {
    return this.pitchAt(this.zoom);
  }

  get place(): Place {
    const [x, y] = [this.across, this.down].map((axis) => readable(Math.floor(axis.middle), axis.side));
    return { x, y, zoom: this.zoom };
  }

  get view(): View {
    const [[x, width], [y, height]] = [this.across, this.down].map((axis) => {
      const [from, to] = axis.visible();
      // Of more than one copy, the middle: whoever follows this view centres it.
      const surplus = Math.max(0, to - from - axis.side);
      return [
        readable(from + Math.floor(surplus / 2), axis.side),
        Math.max(1, Math.min(to - from, axis.side)),
      ];
    });
    return { x, y, width, height, level: this.level };
  }

  resize(width: number, height: number, ratio: number): void {
    const middle = { x: this.across.middle, y: this.down.middle };
    // When a phone is turned, keeping the top left would push what was in the middle off the screen.
    const [oldWidth, oldHeight] = [this.across.extent, this.down.extent];
    const isTurned =
      Math.max(oldWidth, height) < Math.min(width, oldHeight) ||
      Math.max(width, oldHeight) < Math.min(oldWidth, height);
    this.across.extent = width;
    this.down.extent = height;
    this.ratio = ratio;
    this.setZoom(this.zoom);
    if (isTurned || this.anchor === 'middle') this.put(middle, middleOf(this.screen));
    else this.settle();
  }

  setSize([width, height]: Size, wraps = true): void {
    this.across.setSide(width, wraps);
    this.down.setSide(height, wraps);
    this.setZoom(this.zoom);
    this.settle();
  }

  /** The cell under a pixel, not wrapped. */
  cellAt({ x, y }: Point): Point {
    return { x: Math.floor(this.across.toCell(x)), y: Math.floor(this.down.toCell(y)) };
  }

  /** Whether a cell, not wrapped, is drawn on screen. */
  shows({ x, y }: Point): boolean {
    const [[left, right], [top, bottom]] = [this.across.visible(), this.down.visible()];
    return x >= left && x < right && y >= top && y < bottom;
  }

  /** Whether a pixel lies in the open area. */
  isOpen(pixel: Point): boolean {
    const { x, y, width, height } = this.openArea;
    return pixel.x >= x && pixel.y >= y && pixel.x < x + width && pixel.y < y + height;
  }

  /** Moves the picture by so many pixels. */
  drag(dx: number, dy: number): void {
    this.centredAt = null;
    this.across.start -= dx / this.across.scale;
    this.down.start -= dy / this.down.scale;
    this.settle();
  }

  /** The point under `pixel` stays there. */
  zoomAt(zoom: number, pixel: Point): void {
    const before = this.across.scale;
    this.setZoom(zoom);
    const change = 1 / before - 1 / this.across.scale;
    this.across.start += pixel.x * change;
    this.down.start += pixel.y * change;
    this.settle();
  }

  /** The cell goes to the middle of the screen, unless a panel covers that. */
  goTo({ x, y, zoom }: Place): void {
    this.setZoom(zoom);
    this.centredAt = middleOf(this.screen);
    this.put({ x: x + 0.5, y: y + 0.5 }, this.focus);
  }

  /** Shows exactly what another camera of the same screen shows. */
  copyFrom(other: Camera): void {
    this.setZoom(other.zoom);
    this.centredAt = other.centredAt;
    this.across.start = other.across.start;
    this.down.start = other.down.start;
    this.settle();
  }

  /** Cell (0, 0) goes to the top left of the open area, where no bar hides it. */
  goToOrigin(): void {
    this.centredAt = null;
    this.put({ x: 0, y: 0 }, this.openArea);
  }

  /** Centres a box in the open area. */
  fit(box: Box, zoom: number = this.zoomToFit(box)): void {
    this.setZoom(zoom);
    this.centredAt = middleOf(this.openArea);
    this.put(this.centreFor(box), this.centredAt);
  }

  /** The closest zoom at which the box fits in an area of the screen. */
  zoomToFit(box: Box, area: Box = this.openArea): number {
    const fitsAlong = (axis: Axis, first: number, length: number, room: number, scale: number): boolean => {
      const needed = isCutByFrame(axis, first, length, scale) ? axis.side : Math.max(length, SMALLEST_FIT);
      return Math.min(needed, axis.side) * scale <= room;
    };
    const fits = (scale: number): boolean =>
      fitsAlong(this.across, box.x, box.width, area.width, scale) &&
      fitsAlong(this.down, box.y, box.height, area.height, scale);
    let zoom = MAX_ZOOM;
    while (zoom > this.leastZoom && !fits(this.scaleAt(zoom))) {
      zoom = zoom > 1 ? zoomAtMost(zoom - 1) : steppedZoom(zoom, -1);
    }
    return zoom;
  }

  /** What to centre in order to show a box: its middle, or that of the torus where all of it fits or is needed. */
  centreFor(box: Box): Point {
    const along = (axis: Axis, first: number, length: number, room: number): number =>
      axis.side * axis.scale <= room || isCutByFrame(axis, first, length, axis.scale)
        ? axis.home + axis.side / 2
        : first + length / 2;
    const { width, height } = this.openArea;
    return { x: along(this.across, box.x, box.width, width), y: along(this.down, box.y, box.height, height) };
  }

  /** How far to drag, the short way round, to bring a point of the universe under a pixel. */
  dragNeeded(point: Point, pixel: Point): Point {
    const along = (axis: Axis, cell: number, to: number): number =>
      to - (axis.nearest(cell) - axis.start) * axis.scale;
    return { x: along(this.across, point.x, pixel.x), y: along(this.down, point.y, pixel.y) };
  }

  private put(point: Point, pixel: Point): void {
    this.across.start = this.across.nearest(point.x) - pixel.x / this.across.scale;
    this.down.start = this.down.nearest(point.y) - pixel.y / this.down.scale;
    this.settle();
  }

  private get leastZoom(): number {
    return Math.min(1, zoomAtMost(SMALLEST_TORUS / Math.max(...this.size)));
  }

  private pitchAt(zoom: number): number {
    return Math.max(1, Math.round(Math.max(1, zoom) * this.ratio));
  }

  private scaleAt(zoom: number): number {
    return this.pitchAt(zoom) / 2 ** levelOf(zoom);
  }

  private setZoom(zoom: number): void {
    this.zoom = Math.max(this.leastZoom, nearestZoom(zoom));
    for (const axis of [this.across, this.down]) {
      axis.scale = this.scaleAt(this.zoom);
      const margin = Math.ceil((FRAME_MARGIN * this.ratio) / axis.scale);
      axis.margin = this.level > 0 || !axis.wraps ? 0 : Math.min(margin, Math.floor(axis.side / 2));
    }
  }

  private settle(): void {
    this.across.settle();
    this.down.settle();
  }
}

/** A stretch across the seam of a framed torus shows at both ends of the frame, so only all of the frame shows it. */
function isCutByFrame(
  { wraps, home, side, extent }: Axis,
  first: number,
  length: number,
  scale: number,
): boolean {
  return wraps && side * scale < extent && wrap(first - home, side) + length > side;
}

export function middleOf(box: Box): Point {
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}
