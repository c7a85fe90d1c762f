import { LAYOUTS } from '@colife/shared/cells/plane-layouts.ts';
import type { CellFormat } from '@colife/shared/cells/states.ts';
import { peekState } from '@colife/shared/cells/universe-state.ts';
import { cellFormatOf } from '@colife/shared/rule/cell-format.ts';
import { parseRule } from '@colife/shared/rule/rule.ts';

/** No chunk of a plane is encoded in more. */
const LONGEST_CHUNK_BYTES = 152;

/** How large a state is, without decoding it. Each node of a tree counts as a chunk. */
export function sizeOfState(state: Uint8Array): { chunks: number; format: CellFormat } {
  const { chunkCount, isTree, nodeCount, rule, colours } = peekState(state);
  const format = cellFormatOf(parseRule(rule), colours);
  if (isTree) return { chunks: nodeCount, format };
  // The header counts no chunk that holds only marks.
  const marked = LAYOUTS[format.kind].marksDeadCells ? Math.floor(state.length / LONGEST_CHUNK_BYTES) : 0;
  return { chunks: Math.max(chunkCount, marked), format };
}
