import { GifWriter } from 'omggif';
import { type MemoryBudget, Reservation } from '../algorithms/memory.ts';
import { ByteWriter } from '../binary/byte-writer.ts';
import type { Size } from '../cells/torus.ts';
import { Refusal } from '../refusal.ts';
import { GIF_LIMITS } from './gif-request.ts';

const MOST_BYTES = GIF_LIMITS.mebibytes * 2 ** 20;
/** Leaves a frame on screen under the next. */
const KEEP = 1;
/** The file lies in a buffer that doubles, and is copied out of it. */
const COPIES = 3;

/** A GIF that loops, written frame by frame. Of each, it holds only the rows that have changed. */
export class GifFile {
  private readonly file = new ByteWriter();
  private readonly frameBuffer: Uint8Array;
  private readonly reservation: Reservation;
  private bytes = 0;
  private readonly writer: GifWriter;
  private last: { pixels: Uint8Array; palette: string } | null = null;
  private frames = 0;

  constructor(
    private readonly size: Size,
    private readonly fps: number,
    memory?: MemoryBudget,
  ) {
    // A pixel takes at most 12 bits, and a palette 768 bytes.
    this.frameBuffer = new Uint8Array(2 * size[0] * size[1] + 1024);
    this.reservation = new Reservation(memory);
    this.writer = new GifWriter(this.frameBuffer, ...size, { loop: 0 });
  }

  add(pixels: Uint8Array, colours: string[]): void {
    const [width, height] = this.size;
    const { last, frames, fps } = this;
    const [top, end] =
      last?.palette === colours.join() ? changedRows(last.pixels, pixels, width) : [0, height];
    const palette = Array.from({ length: 2 ** Math.ceil(Math.log2(colours.length)) }, (_, index) =>
      Number.parseInt((colours[index] ?? colours[0]).slice(1), 16),
    );
    // In hundredths of a second, rounded so that the errors do not add up.
    const delay = Math.round((100 * (frames + 1)) / fps) - Math.round((100 * frames) / fps);
    // The library's types ask for an array, which it only indexes.
    const rows = pixels.subarray(top * width, end * width) as unknown as number[];
    this.keep(this.writer.addFrame(0, top, width, end - top, rows, { palette, delay, disposal: KEEP }));
    this.last = { pixels, palette: colours.join() };
    this.frames++;
  }

  finish(): Uint8Array {
    this.keep(this.writer.end());
    return this.file.finish();
  }

  private keep(written: number): void {
    this.bytes += written;
    if (this.bytes > MOST_BYTES) {
      const limit = `${GIF_LIMITS.mebibytes} MiB`;
      throw new Refusal(
        'too-large',
        `That GIF would pass the limit of ${limit}. Take fewer frames or a smaller box.`,
      );
    }
    this.reservation.growTo(2 * this.frameBuffer.length + COPIES * this.bytes);
    this.file.bytes(this.frameBuffer.subarray(0, written));
    this.writer.setOutputBufferPosition(0);
  }
}

/** At least one row, since a frame cannot be empty. */
function changedRows(before: Uint8Array, after: Uint8Array, width: number): [top: number, end: number] {
  let [first, last] = [0, after.length - 1];
  while (first < last && before[first] === after[first]) first++;
  while (last > first && before[last] === after[last]) last--;
  return [Math.floor(first / width), Math.floor(last / width) + 1];
}
