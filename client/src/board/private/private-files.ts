// What a private universe does with patterns. Its worker loads this only when it is needed.

import type { Box } from '@colife/shared/cells/torus.ts';
import { decodeState, encodeState } from '@colife/shared/cells/universe-state.ts';
import { type Demand, watchingDemand } from '@colife/shared/demand.ts';
import { formatOfExtension } from '@colife/shared/pattern/format-extensions.ts';
import { formatPattern } from '@colife/shared/pattern/format-pattern.ts';
import { parsePattern } from '@colife/shared/pattern/parse-pattern.ts';
import type { PatternNotes } from '@colife/shared/pattern/pattern.ts';
import { tooManyChunks } from '@colife/shared/pattern/pattern-limits.ts';
import { patternToPng } from '@colife/shared/pattern/picture.ts';
import {
  notesOf,
  patternToState,
  selectionToPattern,
  stateToPattern,
} from '@colife/shared/pattern/placement.ts';
import type { Seed } from '@colife/shared/time/moves.ts';

/** The most chunks of a file that a browser's tab holds one by one. */
const MOST_CHUNKS = 2 ** 19;

function checkDemand(demand: Demand, count: number): void {
  if (demand === 'chunks' && count > MOST_CHUNKS) throw tooManyChunks(MOST_CHUNKS);
}

/** The file alone decides the grid and the rule. Nothing of the universe before it stays, but whether it has colours. */
export function readFile(bytes: ArrayBuffer, colours: boolean): Seed & { warnings: string[] } {
  const pattern = watchingDemand(checkDemand, () => parsePattern(bytes));
  const state = patternToState(pattern, { defaults: { colours } });
  const [notes, population] = [notesOf(pattern, state), state.cells.population()];
  return { state: encodeState(state), notes, population, warnings: pattern.warnings };
}

export function writeFile(bytes: Uint8Array, notes: PatternNotes, extension: string, box: Box | null): Blob {
  const format = formatOfExtension(extension) ?? 'png';
  const state = decodeState(bytes);
  const pattern = box ? selectionToPattern(state, box, format, notes.labels) : stateToPattern(state, notes);
  return new Blob([format === 'png' ? patternToPng(pattern) : formatPattern(pattern, format)]);
}
