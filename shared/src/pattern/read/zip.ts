// A ZIP archive lists its files at its end. Each is handed on as gzip, which has the same compression and checksum,
// so that `gunzip` limits and verifies it. No synchronous ZIP library does both.
import { ByteWriter } from '../../binary/byte-writer.ts';
import { Refusal } from '../../refusal.ts';

const [FILE, LISTED, END] = [0x04034b50, 0x02014b50, 0x06054b50];
const [STORED, DEFLATED] = [0, 8];
const GZIP_HEADER = Uint8Array.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0);
const STORED_BLOCK = 0xffff;
/** The last record has 22 bytes and a comment. */
const LONGEST_END = 22 + 0xffff;

export interface ZippedFile {
  /** With its folders. */
  path: string;
  asGzip(): Uint8Array;
}

export function isZip(bytes: Uint8Array): boolean {
  return bytes.length >= 4 && viewOf(bytes).getUint32(0, true) === FILE;
}

export function filesOfZip(bytes: Uint8Array): ZippedFile[] {
  const view = viewOf(bytes);
  const number = (at: number, length: 2 | 4): number => {
    if (at < 0 || at + length > bytes.length) throw damagedZip();
    return length === 2 ? view.getUint16(at, true) : view.getUint32(at, true);
  };
  let end = bytes.length - 22;
  while (number(end, 4) !== END) if (--end < bytes.length - LONGEST_END) throw damagedZip();
  let next = number(end + 16, 4);
  return Array.from({ length: number(end + 10, 2) }, () => {
    const at = next;
    if (number(at, 4) !== LISTED) throw damagedZip();
    next += 46 + number(at + 28, 2) + number(at + 30, 2) + number(at + 32, 2);
    const asGzip = (): Uint8Array => {
      const [method, header] = [number(at + 10, 2), number(at + 42, 4)];
      if (number(at + 8, 2) & 1 || (method !== STORED && method !== DEFLATED))
        throw new Refusal(
          'bad-pattern',
          'The ZIP archive has a password or a rare compression: unpack it first.',
        );
      const start = header + 30 + number(header + 26, 2) + number(header + 28, 2);
      const data = bytes.subarray(start, start + number(at + 20, 4));
      const gzip = new ByteWriter(data.length + 32);
      gzip.bytes(GZIP_HEADER);
      if (method === DEFLATED) gzip.bytes(data);
      else writeStored(gzip, data);
      for (const field of [16, 24]) gzip.bytes(bytes.subarray(at + field, at + field + 4));
      return gzip.finish();
    };
    return { path: new TextDecoder().decode(bytes.subarray(at + 46, at + 46 + number(at + 28, 2))), asGzip };
  });
}

function damagedZip(): Refusal {
  return new Refusal('bad-pattern', 'The ZIP archive is cut off or damaged.');
}

function writeStored(writer: ByteWriter, data: Uint8Array): void {
  for (let at = 0; at <= data.length; at += STORED_BLOCK) {
    const block = data.subarray(at, at + STORED_BLOCK);
    const { length } = block;
    writer.bytes(Uint8Array.of(Number(length < STORED_BLOCK), length, length >> 8, ~length, ~length >> 8));
    writer.bytes(block);
  }
}

function viewOf({ buffer, byteOffset, byteLength }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, byteLength);
}
