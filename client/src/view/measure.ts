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
    const inner = openArea.getBoundingClientRect();
    // Only the browser knows how it rounded a fractional size. Under device emulation its figure is wrong.
    const snap = (length: number, reported = 0): number =>
      Math.max(1, Math.abs(reported - length * ratio) <= 1 ? reported : Math.round(length * ratio));
    viewport.camera.resize(snap(outer.width, exact?.inlineSize), snap(outer.height, exact?.blockSize), ratio);
    viewport.camera.openArea = {
      x: Math.round((inner.left - outer.left) * ratio),
      y: Math.round((inner.top - outer.top) * ratio),
      width: snap(inner.width),
      height: snap(inner.height),
    };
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
