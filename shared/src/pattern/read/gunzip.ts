import { Inflate } from 'pako';
import { noteDemand } from '../../demand.ts';
import { Refusal } from '../../refusal.ts';
import { tooManyBytes } from '../pattern-limits.ts';

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/** Stops as soon as the content passes `maxBytes`. */
export function gunzip(bytes: Uint8Array, maxBytes: number): Uint8Array {
  const inflater = new Inflate();
  let room = maxBytes;
  inflater.onData = (piece) => {
    room -= piece.length;
    if (room < 0) throw tooManyBytes('What the gzip file holds is', maxBytes);
    noteDemand('characters', maxBytes - room);
    Inflate.prototype.onData.call(inflater, piece);
  };
  // Scripts append a line end, which pako would take for a damaged member. It ignores a push after the end.
  const end = bytes.findLastIndex((byte) => byte !== LINE_FEED && byte !== CARRIAGE_RETURN) + 1;
  inflater.push(bytes.subarray(0, end));
  if (!inflater.push(bytes.subarray(end), true))
    throw new Refusal('bad-pattern', 'The gzip data is cut off or damaged.');
  return inflater.result;
}
