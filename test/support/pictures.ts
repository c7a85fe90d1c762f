// GIF and PNG files as the colours that a person sees.
import { decode } from 'fast-png';
import { GifReader } from 'omggif';

export class DecodedPicture {
  constructor(
    readonly width: number,
    readonly height: number,
    private readonly rgbAt: (pixel: number) => ArrayLike<number>,
    /** In hundredths of a second. */
    readonly delay = 0,
  ) {}

  /** The middle of each square of a grid that fills the picture, but for a margin of one square. */
  squares(columns: number, rows: number): string[][] {
    const pitch = this.width / (columns + 2);
    const middle = (index: number): number => Math.floor((index + 1.4) * pitch);
    return Array.from({ length: rows }, (_, row) =>
      Array.from({ length: columns }, (_, column) =>
        this.colourAt(middle(row) * this.width + middle(column)),
      ),
    );
  }

  /** How many pixels have each colour. */
  counts(): Record<string, number> {
    const counts: Record<string, number> = {};
    for (let pixel = 0; pixel < this.width * this.height; pixel++) {
      const colour = this.colourAt(pixel);
      counts[colour] = (counts[colour] ?? 0) + 1;
    }
    return counts;
  }

  colours(): string[] {
    return Object.keys(this.counts()).sort();
  }

  private colourAt(pixel: number): string {
    const rgb = this.rgbAt(pixel);
    return `#${((rgb[0] << 16) | (rgb[1] << 8) | rgb[2]).toString(16).padStart(6, '0')}`;
  }
}

export function readGif(file: Uint8Array): {
  width: number;
  height: number;
  loops: boolean;
  frames: DecodedPicture[];
} {
  const reader = new GifReader(file);
  const { width, height } = reader;
  const screen = new Uint8Array(4 * width * height);
  const frames = Array.from({ length: reader.numFrames() }, (_, index) => {
    reader.decodeAndBlitFrameRGBA(index, screen);
    const shown = screen.slice();
    return new DecodedPicture(
      width,
      height,
      (pixel) => shown.subarray(4 * pixel, 4 * pixel + 3),
      reader.frameInfo(index).delay,
    );
  });
  return { width, height, loops: reader.loopCount() === 0, frames };
}

export function readPng(file: Uint8Array): DecodedPicture {
  const { width, height, data, palette = [] } = decode(file, { checkCrc: true });
  return new DecodedPicture(width, height, (pixel) => palette[data[pixel]]);
}
