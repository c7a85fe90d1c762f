// Smooth camera moves. Each call makes one animation frame's worth of the move.
import { type Box, type Point, type Size, shortWay, wholeField } from '@colife/shared/cells/torus.ts';
import { type Camera, middleOf } from './camera.ts';

/** The time in which a glide covers about two thirds of what is left. */
const EASE_MS = 110;
/** Autoscale zooms in only when this much more would still fit, so a pulsing pattern does not pump it. */
const SLACK = 1.5;
const FOCUS_EASE_MS = 300;
const ZOOM_STEP_MS = 80;
const MOVES_AHEAD = 4;
/** How much of a long move still counts one picture later. */
const MOVE_MEMORY = 0.98;

/** Brings a point towards the middle of an area, staying at most `mostLag` pixels behind. True on arrival. */
export function glideTo(
  camera: Camera,
  point: Point,
  area: Box,
  elapsedMs: number,
  mostLag: number,
  easeMs = EASE_MS,
): boolean {
  const { x, y } = camera.dragNeeded(point, middleOf(area));
  const distance = Math.hypot(x, y);
  const left = Math.min(mostLag, distance * Math.exp(-elapsedMs / easeMs));
  const arrived = left < 0.5;
  const share = arrived ? 1 : 1 - left / distance;
  const [beforeX, beforeY] = [camera.across.start, camera.down.start];
  camera.drag(x * share, y * share);
  camera.centredAt = middleOf(area);
  const heldByFrame = elapsedMs > 0 && camera.across.start === beforeX && camera.down.start === beforeY;
  return arrived || heldByFrame;
}

/** Glides to a box, at the zoom that fits it. True on arrival. */
export function flyToFit(camera: Camera, box: Box, elapsedMs: number): boolean {
  const { openArea, screen } = camera;
  camera.zoomAt(camera.zoomToFit(box), middleOf(openArea));
  return glideTo(camera, camera.centreFor(box), openArea, elapsedMs, 4 * screen.width);
}

/** Keeps a box that moves and grows fitted in the open area. True when there is nothing left to do. */
export function keepFitted(camera: Camera, box: Box, elapsedMs: number): boolean {
  const { openArea } = camera;
  const snug = camera.zoomToFit(box);
  const loose = camera.zoomToFit({ ...box, width: box.width * SLACK, height: box.height * SLACK });
  camera.zoomAt(Math.min(snug, Math.max(loose, camera.zoom)), middleOf(openArea));
  const { scale } = camera.across;
  const spare = Math.min(openArea.width - box.width * scale, openArea.height - box.height * scale) / 2;
  return glideTo(camera, camera.centreFor(box), openArea, elapsedMs, Math.max(0, spare));
}

/** Zooms are coarse, so the focus's margin may lie under the bars. */
export function zoomForFocus(camera: Camera, box: Box): number {
  const { openArea } = camera;
  const isWhole = box.width >= camera.size[0] || box.height >= camera.size[1];
  return camera.zoomToFit(
    box,
    isWhole ? openArea : { ...openArea, width: openArea.width * 1.12, height: openArea.height * 1.12 },
  );
}

/** Follows the focus. That moves about once a second, so the camera takes its time, and zooms a step at a time. */
export class FocusGlide {
  private sinceZoomMs = 0;

  /** True on arrival. */
  steer(camera: Camera, box: Box, elapsedMs: number): boolean {
    const { openArea, screen, zoom } = camera;
    const wanted = zoomForFocus(camera, box);
    this.sinceZoomMs += elapsedMs;
    if (wanted !== zoom && this.sinceZoomMs >= ZOOM_STEP_MS) {
      const isGradual = this.sinceZoomMs < 4 * ZOOM_STEP_MS && Math.abs(Math.log2(wanted / zoom)) <= 5;
      camera.zoomAt(
        isGradual ? Math.max(zoom / 1.5, Math.min(zoom * 1.5, wanted)) : wanted,
        middleOf(openArea),
      );
      this.sinceZoomMs = 0;
    }
    const hasArrived = glideTo(
      camera,
      camera.centreFor(box),
      openArea,
      elapsedMs,
      2 * screen.width,
      FOCUS_EASE_MS,
    );
    return hasArrived && camera.zoom === wanted;
  }
}

/**
 * How far a box has lately moved from one picture to the next. Tiles come for where the camera was, so a
 * fast ship is seen only if the screen already has room for its next position.
 */
export class RecentMove {
  cells = 0;
  private last: Box | null = null;

  /** Null forgets the past. */
  note(box: Box | null, [width, height]: Size): void {
    const { last } = this;
    this.last = box;
    if (!box || !last) {
      this.cells = 0;
      return;
    }
    const moves = [shortWay(last.x, box.x, width), shortWay(last.y, box.y, height)].map(Math.abs);
    this.cells = Math.max(...moves, this.cells * MOVE_MEMORY);
  }

  around({ x, y, width, height }: Box): Box {
    const room = Math.floor(this.cells * MOVES_AHEAD);
    return { x: x - room, y: y - room, width: width + 2 * room, height: height + 2 * room };
  }
}

/** Shows what another screen shows. True when there is nothing left to do. */
export function matchView(camera: Camera, view: Box, elapsedMs: number): boolean {
  const { screen, size } = camera;
  if (view.width >= size[0] && view.height >= size[1]) return flyToFit(camera, wholeField(size), elapsedMs);
  // A view includes the cells that its edges cut, so on an equal screen it would never quite fit.
  const generous = { ...screen, width: screen.width * 1.1, height: screen.height * 1.1 };
  camera.zoomAt(camera.zoomToFit(view, generous), middleOf(screen));
  return glideTo(camera, middleOf(view), screen, elapsedMs, screen.width);
}
