import type { Algorithm } from '@colife/shared/algorithms/algorithm.ts';
import { Cells } from '@colife/shared/cells/cells.ts';
import { decodeEdit, type Edit } from '@colife/shared/cells/edit.ts';
import type { Box } from '@colife/shared/cells/torus.ts';
import { checkEditCells, LIMITS } from '@colife/shared/protocol/limits.ts';
import type { Player } from '@colife/shared/protocol/model.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import type { EditLimits } from './edit-limits.ts';

export type EditRequest = { author: Player; limits?: EditLimits } & (
  | { intent: 'edit'; change: Uint8Array; clearBox?: Box }
  | { intent: 'rule'; rule: string }
);

/** Such a request must see every earlier edit applied, so it comes first in its batch. */
export function readsUniverse(request: EditRequest): boolean {
  return request.intent === 'edit' && request.clearBox !== undefined;
}

/** Turns a request into plain cells, which replay the same way whatever the universe then holds. */
export function resolveEdit(request: EditRequest, universe: Algorithm): Edit {
  if (request.intent === 'rule') return { kind: 'rule', rule: request.rule };
  const edit = decodeEdit(request.change, LIMITS.chunksPerEdit);
  if (edit.kind !== 'cells') throw new Refusal('bad-request', 'An edit holds cells. A rule is proposed.');
  if (request.clearBox) edit.clear.addAll(universe.cellsIn(request.clearBox, LIMITS.chunksPerEdit));
  checkEditCells(Math.max(edit.clear.population(), edit.set.population()));
  return edit;
}

/** Counts what each edit of a batch will change, before any of them is applied. */
export class ChangeCounter {
  private readonly born = new Cells();
  private readonly killed = new Cells();

  constructor(private readonly universe: Algorithm) {}

  count(edit: Edit): { added: number; removed: number } {
    if (edit.kind !== 'cells') return { added: 0, removed: 0 };
    const born = new Cells().addAll(edit.set).subtract(this.liveAmong(edit.set));
    const killed = this.liveAmong(edit.clear).subtract(edit.set);
    this.born.subtract(killed).addAll(born);
    this.killed.subtract(born).addAll(killed);
    return { added: born.population(), removed: killed.population() };
  }

  private liveAmong(cells: Cells): Cells {
    return this.universe.liveAmong(cells).subtract(this.killed).addAll(cells.copy().intersect(this.born));
  }
}
