import { Cells } from '@colife/shared/cells/cells.ts';
import { encodeEdit } from '@colife/shared/cells/edit.ts';
import { isOnPlane, offPlane, wrap } from '@colife/shared/cells/torus.ts';
import type { CellList } from '@colife/shared/protocol/game.ts';
import { checkEditCells, LIMITS } from '@colife/shared/protocol/limits.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';

export type Cell = readonly [x: number, y: number] | readonly number[];

/** Socket.io wraps an edit in a little text, and drops the connection if the whole is too long. */
const ENVELOPE_BYTES = 1000;
const MOST_LISTED_CELLS = 16_384;

/** Beyond the edge of a plane all is dead, so there a cell can be cleared but not set. */
export function chunksOf(
  cells: Iterable<Cell>,
  { size, wrap: wraps }: Pick<Picture, 'size' | 'wrap'>,
  sets = true,
): Cells {
  if (typeof cells?.[Symbol.iterator] !== 'function') throw notCells();
  const chunks = new Cells();
  for (const cell of cells) {
    if (!Number.isSafeInteger(cell?.[0]) || !Number.isSafeInteger(cell[1])) throw notCells();
    const [x, y] = cell;
    if (wraps || isOnPlane(x, y, size)) chunks.add(wrap(x, size[0]), wrap(y, size[1]));
    else if (sets) throw offPlane(x, y, size);
    if (chunks.count > LIMITS.chunksPerEdit) throw tooScattered();
  }
  return chunks;
}

/** The cells of an entry in a match. A list too long for the socket is over any budget, so it is refused here. */
export function listOf(cells: Iterable<Cell>): CellList {
  if (typeof cells?.[Symbol.iterator] !== 'function') throw notCells();
  const list = [...cells] as CellList;
  if (list.length > MOST_LISTED_CELLS) throw new Refusal('over-budget', 'That entry has too many cells.');
  return list;
}

export function encodeChange(set: Cells = new Cells(), clear: Cells = new Cells()): Uint8Array {
  checkEditCells(Math.max(set.occupied().population(), clear.occupied().population()));
  const change = encodeEdit({ kind: 'cells', set, clear });
  if (change.length > LIMITS.messageBytes - ENVELOPE_BYTES) throw tooScattered();
  return change;
}

function notCells(): Refusal {
  return new Refusal('bad-request', 'Cells are a list of [x, y] pairs of whole numbers.');
}

function tooScattered(): Refusal {
  const limit = `${grouped(LIMITS.chunksPerEdit)} chunks and ${grouped(LIMITS.messageBytes)} bytes`;
  return new Refusal('too-large', `That edit is too scattered; the limit is ${limit}.`);
}
