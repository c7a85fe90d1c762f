// A piece in hand, as it travels with the pointer to other people.
import { fromBase64 } from '@colife/shared/binary/base64.ts';
import { ByteReader } from '@colife/shared/binary/byte-reader.ts';
import { ByteWriter } from '@colife/shared/binary/byte-writer.ts';
import { Cells } from '@colife/shared/cells/cells.ts';
import { readChunks, writeChunks } from '@colife/shared/cells/chunk-codec.ts';
import { crop } from '@colife/shared/pattern/transform.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type { HeldPiece } from '@colife/shared/protocol/model.ts';
import type { Piece } from './piece.ts';

const MOST_CHUNKS = 256;

/** A piece too large to send at every move shows as its box. */
export function heldPiece({ cells, box }: Piece): HeldPiece {
  if (cells.count > MOST_CHUNKS) return { box };
  const writer = new ByteWriter(64);
  writeChunks(writer, cells);
  const text = btoa(String.fromCharCode(...writer.finish()));
  return text.length > LIMITS.heldPieceCharacters ? { box } : { box, cells: text };
}

export function cellsOfHeld({ box, cells = '' }: HeldPiece): Cells {
  try {
    return crop(readChunks(new ByteReader(fromBase64(cells)), MOST_CHUNKS), { ...box, x: 0, y: 0 });
  } catch {
    // The server passes on what another client sent, unread.
    return new Cells();
  }
}
