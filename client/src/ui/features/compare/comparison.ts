import type { Cells } from '@colife/shared/cells/cells.ts';
import { expanded } from '@colife/shared/cells/tree/cell-tree.ts';
import { decodeState } from '@colife/shared/cells/universe-state.ts';
import { parsePattern } from '@colife/shared/pattern/parse-pattern.ts';
import { patternToState } from '@colife/shared/pattern/placement.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import { grouped } from '@colife/shared/refusal.ts';
import type { BoardViewModel } from '../../board/board-view-model.ts';

export type Source = { generation: number } | { file: File } | { snapshot: string; name: string };

/** Live cells to hold against a board's. */
export interface Comparison {
  model: BoardViewModel;
  name: string;
  cells: Cells;
}

export interface Difference {
  /** What lives now and did not. */
  added: Cells;
  removed: Cells;
}

const maxChunks = LIMITS.chunksPerRead;

/** A file lies where a load would put it. */
export async function comparisonWith(model: BoardViewModel, source: Source): Promise<Comparison> {
  const { board, files } = model;
  if ('generation' in source) {
    const { cells } = decodeState(await board.copy({ ...source, maxChunks }));
    return { model, name: `generation ${grouped(source.generation)}`, cells: expanded(cells).alive() };
  }
  const file = 'file' in source ? source.file : await files.download('rle', { snapshot: source.snapshot });
  const { size, wrap } = board.picture;
  const pattern = parsePattern(await file.arrayBuffer(), { maxChunks });
  const { cells } = patternToState(pattern, { overrides: { size, wrap } });
  return {
    model,
    name: `“${'file' in source ? source.file.name : source.name}”`,
    cells: expanded(cells).alive(),
  };
}

export function differenceOf(present: Cells, other: Cells): Difference {
  return { added: present.alive().subtract(other), removed: other.alive().subtract(present.alive()) };
}
