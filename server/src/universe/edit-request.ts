import type { Algorithm } from '@colife/shared/algorithms/algorithm.ts';
import { Cells } from '@colife/shared/cells/cells.ts';
import { type CellEdit, decodeEdit, type Edit, inColour } from '@colife/shared/cells/edit.ts';
import { convertCells, differingCells } from '@colife/shared/cells/states.ts';
import type { Box } from '@colife/shared/cells/torus.ts';
import { checkEditCells, LIMITS } from '@colife/shared/protocol/limits.ts';
import type { Player } from '@colife/shared/protocol/model.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import type { EditLimits } from './edit-limits.ts';

export type EditRequest = {
  author: Player;
  limits?: EditLimits;
  /** Its cells take the author's colour. */
  coloured?: boolean;
} & ({ intent: 'edit'; change: Uint8Array; clearBox?: Box } | { intent: 'rule'; rule: string });

/** An edit above this size stores only those of its erased cells that were alive. */
const LONG_EDIT_BYTES = 16 * 1024;

/**
 * Whether a request depends on the present cells. It must then see all earlier edits, so it comes first in its batch.
 */
export function readsUniverse(request: EditRequest): boolean {
  return (
    request.intent === 'edit' && (request.clearBox !== undefined || request.change.length > LONG_EDIT_BYTES)
  );
}

/** Turns a request into plain cells, which replay the same way whatever the universe then holds. */
export function resolveEdit(request: EditRequest, universe: Algorithm): Edit {
  if (request.intent === 'rule') return { kind: 'rule', rule: request.rule };
  const edit = decodeEdit(request.change, LIMITS.chunksPerEdit);
  if (edit.kind !== 'cells') throw new Refusal('bad-request', 'An edit holds cells. A rule is proposed.');
  if (request.clearBox)
    edit.clear.addAll(universe.cellsIn(request.clearBox, LIMITS.chunksPerEdit).occupied().alive());
  checkEditCells(Math.max(edit.clear.population(), edit.set.occupied().population()));
  // Only the room says which colour a cell gets.
  const set = edit.set.kind === 'colours' ? edit.set.alive() : edit.set;
  const isLong = request.change.length > LONG_EDIT_BYTES;
  const clear = isLong ? universe.liveAmong(edit.clear.occupied()).occupied().alive() : edit.clear;
  const asked: CellEdit = { kind: 'cells', clear, set };
  return request.coloured ? inColour(asked, request.author.colour, universe.format) : asked;
}

/** Counts what each edit of a batch will change, before any of them is applied. A new state or colour is an addition. */
export class ChangeCounter {
  /** The cells that the edits so far ask for, and those of them that they leave set. */
  private readonly touched = new Cells();
  private readonly drawn = new Cells();

  constructor(private readonly universe: Algorithm) {}

  count(edit: Edit): { added: number; removed: number } {
    if (edit.kind !== 'cells') return { added: 0, removed: 0 };
    const { format } = this.universe;
    const set = edit.colours && format.kind === 'plain' ? edit.set : convertCells(edit.set, format);
    const added = differingCells(set, this.liveAmong(set)).population();
    const removed = this.liveAmong(edit.clear).subtract(set).occupied().population();
    this.touched.addAll(edit.clear).addAll(set.occupied().alive());
    this.drawn.subtract(edit.clear).addAll(set);
    return { added, removed };
  }

  private liveAmong(cells: Cells): Cells {
    const asked = cells.occupied();
    const drawn = this.drawn.copy((x, y) => asked.indexOf(x, y) >= 0).intersect(asked);
    return this.universe.liveAmong(asked).subtract(this.touched).addAll(drawn);
  }
}
