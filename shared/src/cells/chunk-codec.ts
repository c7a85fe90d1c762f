// A list of chunks, as frames, edits and the store hold it:
//
//   list   count, then for each chunk: x and y as signed steps from the chunk before, then its body
//   body   4 bytes, little-endian: a bit for each row that is not empty
//          then for each two such rows: one byte whose low and high nibble mark their non-zero bytes,
//          followed by those bytes, lowest first
import { type ByteReader, damaged } from '../binary/byte-reader.ts';
import type { ByteWriter } from '../binary/byte-writer.ts';
import { grouped, Refusal } from '../refusal.ts';
import { Cells, CHUNK_SIDE, lowestBit } from './cells.ts';

const LONGEST_BODY = 4 + 16 + 128;
const SHORTEST_ENTRY = 2 + 4;
/** A side has at most 2^27 chunks, so steps wrap at 27 bits and crossing the seam is a short one. */
const SPARE_BITS = 5;

/** Which rows and bytes are zero cannot be predicted, so nothing branches on it. */
export function writeChunkBody(writer: ByteWriter, rows: Uint32Array, offset: number): void {
  writer.reserve(LONGEST_BODY);
  const { buffer, length: start } = writer;
  let end = start + 4;
  let rowMask = 0;
  for (let row = 0; row < CHUNK_SIDE; row++) rowMask |= ((Math.clz32(rows[offset + row]) >> 5) ^ 1) << row;
  for (let rest = rowMask; rest !== 0; ) {
    const nibblesAt = end++;
    let nibbles = 0;
    for (let shift = 0; shift < 8 && rest !== 0; shift += 4, rest &= rest - 1) {
      const bits = rows[offset + lowestBit(rest)];
      for (let part = 0; part < 4; part++) {
        const byte = (bits >>> (part * 8)) & 0xff;
        const isUsed = (byte + 0xff) >> 8;
        buffer[end] = byte;
        end += isUsed;
        nibbles |= isUsed << (part + shift);
      }
    }
    buffer[nibblesAt] = nibbles;
  }
  for (let part = 0; part < 4; part++) buffer[start + part] = rowMask >>> (part * 8);
  writer.length = end;
}

const change = new Uint32Array(CHUNK_SIDE);

/** Writes the body that turns a chunk of `before`, or none, into one of `cells`; nothing if they are equal. */
export function writeChunkChange(
  writer: ByteWriter,
  cells: Cells,
  index: number,
  before?: Cells,
  beforeIndex = 0,
): void {
  let any = 0;
  for (let row = 0; row < CHUNK_SIDE; row++) {
    change[row] =
      cells.rows[index * CHUNK_SIDE + row] ^ (before ? before.rows[beforeIndex * CHUNK_SIDE + row] : 0);
    any |= change[row];
  }
  if (any !== 0) writeChunkBody(writer, change, 0);
}

/** XORs the body into `rows`, which serves a delta and, on empty rows, a whole chunk. */
function xorChunkBody(reader: ByteReader, rows: Uint32Array, offset: number): void {
  const { buffer } = reader;
  let at = reader.offset;
  let rowMask = buffer[at++] | (buffer[at++] << 8) | (buffer[at++] << 16) | (buffer[at++] << 24);
  let nibbles = 0;
  for (let shift = 0; rowMask !== 0; rowMask &= rowMask - 1, shift ^= 4) {
    if (shift === 0) nibbles = buffer[at++];
    let bits = 0;
    for (let part = 0; part < 4; part++) {
      if ((nibbles >>> (part + shift)) & 1) bits |= buffer[at++] << (part * 8);
    }
    rows[offset + lowestBit(rowMask)] ^= bits;
  }
  if (at > buffer.length) throw damaged('it ends too early');
  reader.offset = at;
}

/** Writes a list's positions; the caller writes the count first and a body after each position. */
export class ChunkPositionWriter {
  private x = 0;
  private y = 0;

  constructor(private readonly writer: ByteWriter) {}

  write(chunkX: number, chunkY: number): void {
    this.writer.signed(((chunkX - this.x) << SPARE_BITS) >> SPARE_BITS);
    this.writer.signed(((chunkY - this.y) << SPARE_BITS) >> SPARE_BITS);
    this.x = chunkX;
    this.y = chunkY;
  }
}

export function writeChunks(writer: ByteWriter, chunks: Cells): void {
  writer.unsigned(chunks.liveChunks());
  const positions = new ChunkPositionWriter(writer);
  for (let index = 0; index < chunks.count; index++) {
    if (chunks.isChunkEmpty(index)) continue;
    positions.write(chunks.xs[index], chunks.ys[index]);
    writeChunkBody(writer, chunks.rows, index * CHUNK_SIDE);
  }
}

export function readChunks(reader: ByteReader, maxChunks: number = Number.POSITIVE_INFINITY): Cells {
  const count = readCount(reader);
  if (count > maxChunks) {
    throw new Refusal('too-large', `That is ${grouped(count)} chunks; the limit is ${grouped(maxChunks)}.`);
  }
  return xorEntries(reader, count, new Cells(count));
}

/** Applies a list of deltas to `target`. */
export function xorChunks(reader: ByteReader, target: Cells): void {
  xorEntries(reader, readCount(reader), target);
}

function readCount(reader: ByteReader): number {
  const count = reader.unsigned();
  if (count * SHORTEST_ENTRY > reader.remaining) throw damaged('it ends too early');
  return count;
}

function xorEntries(reader: ByteReader, count: number, target: Cells): Cells {
  let x = 0;
  let y = 0;
  for (let entry = 0; entry < count; entry++) {
    x = ((x + reader.signed()) << SPARE_BITS) >>> SPARE_BITS;
    y = ((y + reader.signed()) << SPARE_BITS) >>> SPARE_BITS;
    const index = target.open(x, y);
    xorChunkBody(reader, target.rows, index * CHUNK_SIDE);
  }
  return target;
}
