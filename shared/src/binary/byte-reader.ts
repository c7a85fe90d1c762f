import { Refusal } from '../refusal.ts';

const decoder = new TextDecoder();

/** Reads what a ByteWriter wrote, and refuses to run past the end. */
export class ByteReader {
  offset = 0;

  constructor(readonly buffer: Uint8Array) {}

  get remaining(): number {
    return this.buffer.length - this.offset;
  }

  byte(): number {
    if (this.offset >= this.buffer.length) throw damaged('it ends too early');
    return this.buffer[this.offset++];
  }

  unsigned(): number {
    let value = 0;
    for (let scale = 1; scale <= 2 ** 49; scale *= 0x80) {
      const byte = this.byte();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
    throw damaged('a number is too long');
  }

  signed(): number {
    const value = this.unsigned();
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  }

  /** A view into the buffer, not a copy. */
  block(): Uint8Array {
    const length = this.unsigned();
    if (length > this.remaining) throw damaged('it ends too early');
    this.offset += length;
    return this.buffer.subarray(this.offset - length, this.offset);
  }

  text(): string {
    return decoder.decode(this.block());
  }
}

export function damaged(cause: string): Refusal {
  return new Refusal('damaged', `The binary data is damaged: ${cause}.`);
}
