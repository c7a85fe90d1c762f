import { openUniverse } from '@colife/shared/algorithms/open-universe.ts';
import { identify } from '@colife/shared/analysis/identify.ts';
import type { Specimen } from '@colife/shared/analysis/isolated.ts';
import { ByteReader } from '@colife/shared/binary/byte-reader.ts';
import { decodeEdit } from '@colife/shared/cells/edit.ts';
import { readCells } from '@colife/shared/cells/plane-codec.ts';
import { FIRST_RESTLESS_PLANE, LAYOUTS } from '@colife/shared/cells/plane-layouts.ts';
import { planeCount, statesFrom } from '@colife/shared/cells/states.ts';
import type { Summary } from '@colife/shared/cells/summary.ts';
import { type Box, FULL_SIZE } from '@colife/shared/cells/torus.ts';
import { mapCells } from '@colife/shared/cells/tree/cell-tree.ts';
import {
  decodeState,
  encodeState,
  mostStateBytes,
  type UniverseState,
} from '@colife/shared/cells/universe-state.ts';
import { noteDemand } from '@colife/shared/demand.ts';
import { computerEntry } from '@colife/shared/game/computer.ts';
import { type Judgement, judge } from '@colife/shared/game/judge.ts';
import { boundsOfContents, distinctChunks } from '@colife/shared/pattern/contents.ts';
import { formatPattern, type PatternFormat } from '@colife/shared/pattern/format-pattern.ts';
import type { Identity } from '@colife/shared/pattern/identity.ts';
import { parsePattern } from '@colife/shared/pattern/parse-pattern.ts';
import { type Pattern, type PatternNotes, plainPattern } from '@colife/shared/pattern/pattern.ts';
import { patternToPng } from '@colife/shared/pattern/picture.ts';
import {
  describeDefaults,
  notesOf,
  patternToState,
  type Setting,
  selectionToPattern,
  stateToPattern,
  withGridOfRule,
} from '@colife/shared/pattern/placement.ts';
import { finderOf, findRule, type RuleFinder } from '@colife/shared/pattern/rule-files.ts';
import { type StartName, startPattern } from '@colife/shared/pattern/starts.ts';
import { crop } from '@colife/shared/pattern/transform.ts';
import type { Clip } from '@colife/shared/pictures/clip.ts';
import { type CopyRequest, cutToRequest } from '@colife/shared/protocol/copy-request.ts';
import type { CellList, Game, Seat } from '@colife/shared/protocol/game.ts';
import { ruleTitle } from '@colife/shared/rule/rule-facts.ts';
import { restarted } from '@colife/shared/time/moves.ts';
import { sizeOfState } from '../memory/state-size.ts';
import { finderIn } from './rule-folder.ts';
import { soup } from './soup.ts';

/** The start of a timeline. */
export interface Seed {
  state: Uint8Array;
  summary: Summary;
  notes: PatternNotes;
  warnings: string[];
}

/** Its setting beats the file's own, and the file's own beats `defaults`. */
export interface SeedOptions extends Setting {
  pattern?: Uint8Array | string;
  /** In place of a pattern. */
  start?: StartName;
  /** With neither: the share of cells that start alive. */
  density?: number;
  defaults?: Setting;
}

export interface ExportOptions {
  format: PatternFormat | 'png';
  box?: Box;
}

const KEPT_COMMENT_CHARACTERS = 2 ** 18;
const KEPT_NAME_CHARACTERS = 200;
/** Most objects come back within the first time. Only the others get the second, as large jobs. */
const IDENTIFY_BRIEFLY_MS = 30;
const IDENTIFY_FULLY_MS = 1000;
/** About what a pattern can grow to in that time. */
const IDENTIFY_BYTES = 32 * 2 ** 20;
/** About what an entry can grow to within the judge's budget of work. */
const JUDGING_BYTES = 16 * 2 ** 20;
/** For HashLife's tables: within a small job's memory at first, and then half of the above. */
const [BRIEF_TABLES_MIB, FULL_TABLES_MIB] = [2, 16];

/** The work on pattern files that would hold up the socket thread or a room's ticks. */
export const patternWork = {
  /** `namesRule` is false when the rule came from `defaults`. */
  seed(options: SeedOptions, maxChunks: number, rules?: string): Seed & { namesRule: boolean } {
    const { pattern: file, start, density = 0, defaults, ...setting } = options;
    const ruleFile = finderFor(options, rules);
    const overrides = withGridOfRule(setting);
    overrides.rule &&= findRule(overrides.rule, ruleFile).name;
    const pattern = start
      ? startPattern(start)
      : file === undefined
        ? soup(overrides.size ?? FULL_SIZE, density, maxChunks)
        : parsePattern(file, { maxChunks, ruleFile });
    const state = patternToState(pattern, { defaults, overrides });
    const { notes, warnings } = keptNotes({ ...pattern, ...notesOf(pattern, state) });
    if (defaults) warnings.push(...describeDefaults(pattern, state));
    const namesRule = (overrides.rule ?? pattern.rule) !== null;
    const summary = summaryOf(state);
    const cells = distinctChunks(state.cells);
    const planes = [cells, ...cells.further];
    noteDemand(
      'stateBytes',
      planes.reduce((sum, plane) => sum + mostStateBytes(plane.count, plane.population()), 0),
    );
    return { state: encodeState(state), summary, notes, warnings, namesRule };
  },

  ruleName(options: SeedOptions & { rule: string }, rules?: string): string {
    return findRule(options.rule, finderFor(options, rules)).name;
  },

  summarise(state: Uint8Array): Summary {
    return summaryOf(decoded(state));
  },

  restart(present: Uint8Array): Pick<Seed, 'state' | 'summary'> {
    noteChunksOf(present);
    const state = restarted(present);
    return { state, summary: summaryOf(decodeState(state)) };
  },

  /** The clip's edits must all be of its first generation. */
  edited({ state: before, edits }: Clip): Pick<Seed, 'state' | 'summary'> {
    noteChunksOf(before);
    const universe = openUniverse(before);
    try {
      for (const { edit } of edits) {
        universe.apply(decodeEdit(edit));
        noteDemand('chunks', universe.chunkCount);
      }
      const state = universe.encode(null);
      return { state, summary: summaryOf(decodeState(state)) };
    } finally {
      universe.dispose();
    }
  },

  format(bytes: Uint8Array, notes: PatternNotes, { format, box }: ExportOptions): Uint8Array {
    const state = decoded(bytes);
    const pattern = box ? selectionToPattern(state, box, format, notes.labels) : stateToPattern(state, notes);
    return format === 'png'
      ? patternToPng(pattern)
      : new TextEncoder().encode(formatPattern(pattern, format));
  },

  cut(state: Uint8Array, request: CopyRequest): Uint8Array {
    noteChunksOf(state);
    return cutToRequest(state, request);
  },

  judge(game: Game, entry: CellList, rule: string): Judgement {
    noteDemand('bytes', JUDGING_BYTES);
    return judge(game, entry, rule);
  },

  /** `chunks` are the arena's, as `writeCells` writes them. */
  computerEntry(
    chunks: Uint8Array,
    board: Omit<Specimen, 'cells'>,
    seat: Seat,
    generations: number,
  ): CellList {
    const cells = readCells(new ByteReader(chunks));
    return computerEntry({ ...board, cells }, seat, generations, Math.random);
  },

  /** What the cells of a box would be if they were alone on the full torus. */
  identify(
    chunks: Uint8Array,
    box: Box,
    { rule, size }: Required<Pick<Setting, 'rule' | 'size'>>,
  ): Identity | null {
    const cells = crop(readCells(new ByteReader(chunks)), box, size);
    const pattern = { ...plainPattern(cells), rule };
    noteDemand('chunks', 2 * cells.count);
    const started = performance.now();
    const identity = identify(pattern, { budgetMs: IDENTIFY_BRIEFLY_MS, memoryMiB: BRIEF_TABLES_MIB });
    if (identity || performance.now() - started < IDENTIFY_BRIEFLY_MS) return identity;
    noteDemand('bytes', IDENTIFY_BYTES);
    return identify(pattern, { budgetMs: IDENTIFY_FULLY_MS, memoryMiB: FULL_TABLES_MIB });
  },
};

function finderFor({ rule = '', defaults }: SeedOptions, rules?: string): RuleFinder {
  return (name) => finderOf([rule, defaults?.rule ?? ''])(name) ?? finderIn(rules)(name);
}

function noteChunksOf(state: Uint8Array): void {
  const { chunks, format } = sizeOfState(state);
  noteDemand('chunks', chunks * planeCount(format));
}

function decoded(state: Uint8Array): UniverseState {
  noteChunksOf(state);
  return decodeState(state);
}

function summaryOf({ rule, size, wrap, generation, cells, verdict }: UniverseState): Summary {
  const alive = LAYOUTS[cells.kind].marksDeadCells ? mapCells(cells, (all) => all.alive()) : cells;
  const population = cells.population();
  const isExtinct =
    population === 0 && statesFrom(distinctChunks(cells), 2 ** FIRST_RESTLESS_PLANE).population() === 0;
  return {
    rule: ruleTitle(rule),
    size: [...size],
    wrap: wrap !== false,
    generation,
    population,
    bounds: boundsOfContents(alive, size, wrap === false),
    verdict: verdict ?? (isExtinct ? { kind: 'extinct', since: generation, period: 1 } : null),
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
  return {
    notes: { name, author, comments, ...(pattern.labels && { labels: pattern.labels }) },
    warnings: [...pattern.warnings, ...warnings],
  };
}
