import { Turns } from '@colife/shared/turns.ts';
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { useRoom } from '../../board/room-view-model.ts';

/** The picture's side, in squares. */
const SIDE = 96;
/** In pixels of the PNG. It keeps a block smaller than a gun. */
const LEAST_SIDE = 144;

/** By snapshot. A snapshot never changes, so each is fetched once. */
const outlines = new Map<string, string>();
/** The server limits an address's downloads, and a class shares one. */
const downloads = new Turns();

/** It is fetched when it scrolls into view. */
export function SnapshotPicture({ id }: { id: string }): JSX.Element {
  const { files } = useRoom().boardModel;
  const frame = useRef<SVGSVGElement>(null);
  const outline = useSignal(outlines.get(id));
  useEffect(() => {
    let inView = false;
    const fetchOutline = async (): Promise<void> => {
      if (inView && !outlines.has(id))
        outlines.set(id, await outlineOf(await files.download('png', { snapshot: id })));
      outline.value = outlines.get(id);
    };
    const observer = new IntersectionObserver((changes) => {
      inView = changes[changes.length - 1].isIntersecting;
      // The frame then stays empty until it comes into view again.
      downloads.take(fetchOutline).catch(() => {});
    });
    if (frame.current) observer.observe(frame.current);
    return () => {
      inView = false;
      observer.disconnect();
    };
  }, []);
  return (
    <svg ref={frame} class="thumbnail" viewBox={`0 0 ${SIDE} ${SIDE}`} aria-hidden="true">
      {outline.value && <path d={outline.value} />}
    </svg>
  );
}

/** A path over each square with a dark pixel in it. Scaling the image down would fade lone cells away. */
async function outlineOf(png: Blob): Promise<string> {
  const image = await createImageBitmap(png);
  const { width, height } = image;
  const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const side = Math.max(LEAST_SIDE, width, height);
  const squareOf = (pixel: number, length: number): number =>
    Math.floor(((pixel + (side - length) / 2) * SIDE) / side);
  const lit = new Uint8Array(SIDE * SIDE);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (data[4 * (y * width + x)] < 128) lit[squareOf(y, height) * SIDE + squareOf(x, width)] = 1;
    }
  }
  return [...lit]
    .map((isLit, at) => (isLit ? `M${at % SIDE} ${Math.floor(at / SIDE)}h1v1h-1z` : ''))
    .join('');
}
