import { ByteReader } from '@colife/shared/binary/byte-reader.ts';
import { Cells } from '@colife/shared/cells/cells.ts';
import { readChunks } from '@colife/shared/cells/chunk-codec.ts';
import type { Summary } from '@colife/shared/cells/summary.ts';
import { type Box, FULL_SIZE, type Size } from '@colife/shared/cells/torus.ts';
import { decodeState, encodeState, type UniverseState } from '@colife/shared/cells/universe-state.ts';
import { identify } from '@colife/shared/engine/identify.ts';
import { formatPattern, type PatternFormat } from '@colife/shared/pattern/format-pattern.ts';
import type { Identity } from '@colife/shared/pattern/identity.ts';
import { parsePattern } from '@colife/shared/pattern/parse-pattern.ts';
import type { Pattern, PatternNotes } from '@colife/shared/pattern/pattern.ts';
import { PATTERN_LIMITS } from '@colife/shared/pattern/pattern-limits.ts';
import { patternToPng } from '@colife/shared/pattern/picture.ts';
import { patternToState, type Setting, stateToPattern } from '@colife/shared/pattern/placement.ts';
import { cellBounds, crop, randomCells, translate } from '@colife/shared/pattern/transform.ts';

/** The start of a timeline. */
export interface Seed {
  state: Uint8Array;
  summary: Summary;
  notes: PatternNotes;
  warnings: string[];
}

export interface SeedOptions {
  pattern?: Uint8Array | string;
  /** Without a pattern: the share of cells that start alive. */
  density?: number;
  /** These two beat the file's own, and the file's own beat `defaults`. */
  rule?: string;
  size?: Size;
  defaults?: Setting;
}

export interface ExportOptions {
  format: PatternFormat | 'png';
  box?: Box;
}

/** A random start fills a side up to the first length; of a longer side it fills the second. */
const FILLED_SIDE = 2048;
const SOUP_SIDE = 256;
const KEPT_COMMENT_CHARACTERS = 2 ** 18;
const KEPT_NAME_CHARACTERS = 200;
const IDENTIFY_BUDGET_MS = 1000;

/** The work on pattern files that would hold up the socket thread or a room's ticks. */
export const patternWork = {
  /** `namesRule` is false when the rule came from `defaults`. */
  seed(options: SeedOptions, maxChunks: number): Seed & { namesRule: boolean } {
    const { rule, size, defaults } = options;
    const pattern =
      options.pattern === undefined
        ? soup(size ?? FULL_SIZE, options.density ?? 0)
        : parsePattern(options.pattern, { maxChunks: Math.min(maxChunks, PATTERN_LIMITS.maxChunks) });
    const state = patternToState(pattern, { defaults, overrides: { rule, size } });
    const { notes, warnings } = keptNotes(pattern);
    const namesRule = (rule ?? pattern.rule) !== null;
    return { state: encodeState(state), summary: summaryOf(state), notes, warnings, namesRule };
  },

  summarise(state: Uint8Array): Summary {
    return summaryOf(decodeState(state));
  },

  format(bytes: Uint8Array, notes: PatternNotes, { format, box }: ExportOptions): Uint8Array {
    const state = decodeState(bytes);
    if (box) state.cells = translate(crop(state.cells, box, state.size), box.x, box.y, state.size);
    const pattern = stateToPattern(state, box ? {} : notes);
    return format === 'png'
      ? patternToPng(pattern)
      : new TextEncoder().encode(formatPattern(pattern, format));
  },

  /** What the cells of a box would be if they were alone on the full torus. */
  identify(chunks: Uint8Array, box: Box, { rule, size }: Required<Setting>): Identity | null {
    const cells = crop(readChunks(new ByteReader(chunks)), box, size);
    return identify({ ...barePattern(cells, null), rule }, { budgetMs: IDENTIFY_BUDGET_MS });
  },
};

function barePattern(cells: Cells, size: Size | null): Pattern {
  const notes = { name: null, author: null, comments: [], warnings: [] };
  return { ...notes, cells, size, rule: null, generation: null, positioned: true };
}

function soup(size: Size, density: number): Pattern {
  if (density === 0) return barePattern(new Cells(), size);
  const [width, height] = size.map((side) => (side <= FILLED_SIDE ? side : SOUP_SIDE));
  return barePattern(randomCells(width, height, density, Math.random), size);
}

function summaryOf({ rule, size, generation, cells, verdict }: UniverseState): Summary {
  const population = cells.population();
  return {
    rule,
    size: [...size],
    generation,
    population,
    bounds: cellBounds(cells, size),
    verdict: verdict ?? (population === 0 ? { kind: 'extinct', since: generation, period: 1 } : null),
  };
}

function keptNotes(pattern: Pattern): Pick<Seed, 'notes' | 'warnings'> {
  let characters = 0;
  const comments = pattern.comments.filter((comment) => {
    characters += comment.length + 1;
    return characters <= KEPT_COMMENT_CHARACTERS;
  });
  const [name, author] = [pattern.name, pattern.author].map(
    (text) => text?.slice(0, KEPT_NAME_CHARACTERS) ?? null,
  );
  const cut = comments.length < pattern.comments.length;
  const warnings = cut ? [`Only the first ${comments.length} lines of comments were kept.`] : [];
  return { notes: { name, author, comments }, warnings: [...pattern.warnings, ...warnings] };
}
