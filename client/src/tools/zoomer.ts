import type { Point } from '@colife/shared/cells/torus.ts';
import type { Viewport } from '../view/viewport.ts';
import { MAX_ZOOM, nearestZoom, steppedZoom } from '../view/zoom.ts';

/** Wheel events this close together belong to one gesture, from one device. */
const GESTURE_GAP_MS = 150;
/** What one notch of a wheel reports in the old `wheelDelta`, on every system. */
const NOTCH = 120;
/** How far a pinch on a trackpad scrolls to double the zoom. */
const PINCH_DOUBLING = 60;

/** The device pixel of the canvas under an event. */
export function pixelOf(event: { clientX: number; clientY: number }, canvas: HTMLCanvasElement): Point {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  return {
    x: ((event.clientX - left) * canvas.width) / width,
    y: ((event.clientY - top) * canvas.height) / height,
  };
}

/** Browsers do not say which device scrolled. A trackpad moves sideways too, or by less than a notch. */
function looksLikeTrackpad(event: WheelEvent & { wheelDeltaY?: number }): boolean {
  if (event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL) return false;
  const wholeNotches = event.wheelDeltaY !== undefined && event.wheelDeltaY % NOTCH === 0;
  return event.deltaX !== 0 || (Math.abs(event.deltaY) < 50 && (!wholeNotches || event.wheelDeltaY === 0));
}

/** A wheel zooms at the pointer; a trackpad scrolls, and zooms when pinched. It listens until `signal` aborts. */
export class Zoomer {
  /** A pinch is continuous while the camera's zoom has steps; this is where the pinch stands between them. */
  private wanted = 0;
  private trackpad = false;
  private lastWheelAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly viewport: Viewport,
    signal: AbortSignal,
  ) {
    canvas.addEventListener('wheel', (event) => this.onWheel(event), { passive: false, signal });
    this.listenToSafari(signal);
  }

  zoomBy(factor: number, pixel: Point): void {
    const { zoom } = this.viewport.camera;
    this.wanted = Math.min(MAX_ZOOM, (nearestZoom(this.wanted) === zoom ? this.wanted : zoom) * factor);
    this.viewport.move((camera) => camera.zoomAt(this.wanted, pixel));
  }

  private onWheel(event: WheelEvent): void {
    event.preventDefault();
    const sameGesture = event.timeStamp - this.lastWheelAt <= GESTURE_GAP_MS;
    this.trackpad = (sameGesture && this.trackpad) || looksLikeTrackpad(event);
    this.lastWheelAt = event.timeStamp;
    const pixel = pixelOf(event, this.canvas);
    const { deltaX, deltaY } = event;
    if (event.ctrlKey || event.metaKey) {
      this.zoomBy(2 ** Math.max(-1, Math.min(1, -deltaY / PINCH_DOUBLING)), pixel);
    } else if (this.trackpad) {
      this.viewport.move((camera) => camera.drag(-deltaX * camera.ratio, -deltaY * camera.ratio));
    } else if (deltaY !== 0) {
      this.viewport.move((camera) => camera.zoomAt(steppedZoom(camera.zoom, deltaY < 0 ? 1 : -1), pixel));
    }
  }

  /** Safari reports a trackpad's pinch by events of its own. On a touch screen, pointer events do the job. */
  private listenToSafari(signal: AbortSignal): void {
    if (navigator.maxTouchPoints > 0) return;
    let lastScale = 1;
    for (const type of ['gesturestart', 'gesturechange']) {
      this.canvas.addEventListener(
        type,
        (event) => {
          event.preventDefault();
          const gesture = event as MouseEvent & { scale: number };
          if (type === 'gesturechange') this.zoomBy(gesture.scale / lastScale, pixelOf(gesture, this.canvas));
          lastScale = gesture.scale;
        },
        { signal },
      );
    }
  }
}
