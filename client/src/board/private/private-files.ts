// What a private universe does with patterns. Its worker loads this only when it is needed.

import type { Cells } from '@colife/shared/cells/cells.ts';
import type { Box } from '@colife/shared/cells/torus.ts';
import { decodeState, type UniverseState } from '@colife/shared/cells/universe-state.ts';
import { identify } from '@colife/shared/engine/identify.ts';
import { formatOfExtension } from '@colife/shared/pattern/format-extensions.ts';
import { formatPattern } from '@colife/shared/pattern/format-pattern.ts';
import type { Identity } from '@colife/shared/pattern/identity.ts';
import { withMarks } from '@colife/shared/pattern/marks.ts';
import { parsePattern } from '@colife/shared/pattern/parse-pattern.ts';
import { type PatternNotes, plainPattern } from '@colife/shared/pattern/pattern.ts';
import { patternToPng } from '@colife/shared/pattern/picture.ts';
import {
  patternToState,
  type Setting,
  selectionToPattern,
  stateToPattern,
} from '@colife/shared/pattern/placement.ts';
import { crop } from '@colife/shared/pattern/transform.ts';
import { MOST_PRIVATE_CHUNKS } from './private-timeline.ts';

const IDENTIFY_MS = 1000;

export interface ReadFile {
  state: UniverseState;
  notes: PatternNotes;
  warnings: string[];
}

export function readFile(bytes: ArrayBuffer, defaults: Setting): ReadFile {
  const pattern = withMarks(parsePattern(bytes, { maxChunks: MOST_PRIVATE_CHUNKS }));
  const { name, author, comments, warnings } = pattern;
  return { state: patternToState(pattern, { defaults }), notes: { name, author, comments }, warnings };
}

export function writeFile(bytes: Uint8Array, notes: PatternNotes, extension: string, box: Box | null): Blob {
  const format = formatOfExtension(extension) ?? 'png';
  const state = decodeState(bytes);
  const pattern = box ? selectionToPattern(state, box, format) : stateToPattern(state, notes);
  return new Blob([format === 'png' ? patternToPng(pattern) : formatPattern(pattern, format)]);
}

export function identifyBox(cells: Cells, box: Box, { rule, size }: Setting): Identity | null {
  return identify({ ...plainPattern(crop(cells, box, size)), rule: rule ?? null }, { budgetMs: IDENTIFY_MS });
}
