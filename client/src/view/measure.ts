import type { Box } from '@colife/shared/cells/torus.ts';
import type { Viewport } from './viewport.ts';

/**
 * Keeps the camera told of the canvas's size in device pixels, and of the open area between the bars.
 * Returns how to stop.
 */
export function measureViewport(
  viewport: Viewport,
  canvas: HTMLCanvasElement,
  openArea: HTMLElement,
): () => void {
  let exact: ResizeObserverSize | undefined;

  const measure = (): void => {
    const ratio = devicePixelRatio;
    const outer = canvas.getBoundingClientRect();
    // Only the browser knows how it rounded a fractional size. Under device emulation its figure is wrong.
    const snap = (length: number, reported = 0): number =>
      Math.max(1, Math.abs(reported - length * ratio) <= 1 ? reported : Math.round(length * ratio));
    viewport.camera.resize(snap(outer.width, exact?.inlineSize), snap(outer.height, exact?.blockSize), ratio);
    viewport.camera.openArea = boxOn(canvas, openArea);
    viewport.redraw();
  };

  const observer = new ResizeObserver((entries) => {
    exact = entries.find(({ target }) => target === canvas)?.devicePixelContentBoxSize?.[0] ?? exact;
    measure();
  });
  const reportsDevicePixels = 'devicePixelContentBoxSize' in ResizeObserverEntry.prototype;
  observer.observe(canvas, { box: reportsDevicePixels ? 'device-pixel-content-box' : 'content-box' });
  observer.observe(openArea);
  measure();
  return () => observer.disconnect();
}

/** Keeps the camera told of where these bars and panels lie over the canvas. Returns how to stop. */
export function measureCovers(viewport: Viewport, canvas: HTMLCanvasElement, covers: Element[]): () => void {
  const observer = new ResizeObserver(() => {
    viewport.camera.covers = covers.map((cover) => boxOn(canvas, cover));
    viewport.redraw();
  });
  for (const element of [canvas, ...covers]) observer.observe(element);
  return () => observer.disconnect();
}

/** In the canvas's device pixels. */
function boxOn(canvas: HTMLCanvasElement, element: Element): Box {
  const [outer, inner] = [canvas.getBoundingClientRect(), element.getBoundingClientRect()];
  const [x, y, width, height] = [
    inner.left - outer.left,
    inner.top - outer.top,
    inner.width,
    inner.height,
  ].map((length) => Math.round(length * devicePixelRatio));
  return { x, y, width: Math.max(1, width), height: Math.max(1, height) };
}
