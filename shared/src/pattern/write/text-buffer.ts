import { noteDemand } from '../../demand.ts';
import { PATTERN_LIMITS, tooManyBytes } from '../pattern-limits.ts';

const BLOCK_BYTES = 4096;

/** Gathers ASCII text from millions of small pieces, and refuses more than could be read back. */
export class TextBuffer {
  length = 0;
  private readonly block = new Uint8Array(BLOCK_BYTES);
  private readonly decoder = new TextDecoder();
  private readonly done: string[] = [];

  add(text: string): void {
    for (let at = 0; at < text.length; at++) {
      this.block[this.length++ % BLOCK_BYTES] = text.charCodeAt(at);
      if (this.length % BLOCK_BYTES !== 0) continue;
      checkWrittenLength(this.length);
      this.done.push(this.decoder.decode(this.block));
    }
  }

  toString(): string {
    return this.done.join('') + this.decoder.decode(this.block.subarray(0, this.length % BLOCK_BYTES));
  }
}

export function checkWrittenLength(length: number): void {
  if (length > PATTERN_LIMITS.maxBytes)
    throw tooManyBytes('In this format the file would be', PATTERN_LIMITS.maxBytes);
  noteDemand('characters', length);
}
