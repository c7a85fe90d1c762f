import type { Algorithm } from '@colife/shared/algorithms/algorithm.ts';
import { decodeEdit, type Edit } from '@colife/shared/cells/edit.ts';
import type { Box } from '@colife/shared/cells/torus.ts';
import { checkEditCells, LIMITS } from '@colife/shared/protocol/limits.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import type { UndoLog } from './undo-log.ts';

export type EditRequest =
  | { intent: 'edit'; author: string; change: Uint8Array; clearBox?: Box }
  | { intent: 'undo' | 'redo'; author: string }
  | { intent: 'rule'; rule: string };

/** Such a request must see every earlier edit applied, so it comes first in its batch. */
export function readsUniverse(request: EditRequest): boolean {
  return request.intent === 'edit' ? request.clearBox !== undefined : request.intent !== 'rule';
}

/** Turns a request into plain cells, which replay the same way whatever the universe then holds. */
export function resolveEdit(request: EditRequest, universe: Algorithm, undoLog: UndoLog): Edit {
  if (request.intent === 'rule') return { kind: 'rule', rule: request.rule };
  if (request.intent !== 'edit') return undoLog.reversal(request.author, request.intent, universe.generation);
  const edit = decodeEdit(request.change, LIMITS.chunksPerEdit);
  if (edit.kind !== 'cells') throw new Refusal('bad-request', 'An edit holds cells. A rule is proposed.');
  if (request.clearBox) edit.clear.addAll(universe.cellsIn(request.clearBox, LIMITS.chunksPerEdit));
  checkEditCells(Math.max(edit.clear.population(), edit.set.population()));
  return edit;
}
