import { convertCells } from '../cells/states.ts';
import {
  type Box,
  checkSize,
  FULL_SIDE,
  FULL_SIZE,
  type Point,
  readable,
  type Size,
  shortWay,
  wrap,
} from '../cells/torus.ts';
import { mapCells } from '../cells/tree/cell-tree.ts';
import type { UniverseState } from '../cells/universe-state.ts';
import { grouped, Refusal } from '../refusal.ts';
import { cellFormatOf } from '../rule/cell-format.ts';
import { LIFE_RULE, parseRule } from '../rule/rule.ts';
import { isPlainRule, joinRule, RULE_FILE_START, ruleTitle, splitRule } from '../rule/rule-facts.ts';
import { hasColours } from './colour-lines.ts';
import { boundsOfContents, type Contents, movedPart } from './contents.ts';
import type { PatternFormat } from './format-extensions.ts';
import { type Grid, gollyOrigin, isFullSize, parseGrid } from './golly-grid.ts';
import { fitted, type Label, labelsIn, movedLabels } from './labels.ts';
import type { Pattern, PatternNotes } from './pattern.ts';
import { takeLabels } from './read/label-comments.ts';

export interface Setting {
  /** It may end in a grid such as `:T50,40`, which stands for `size` and `wrap`. */
  rule?: string;
  size?: Size;
  wrap?: boolean;
  colours?: boolean;
}

/** The universe that a pattern starts. `overrides` beat the file, and the file beats `defaults`. */
export function patternToState(
  pattern: Pattern,
  { defaults = {}, overrides: given = {} }: { defaults?: Setting; overrides?: Setting } = {},
): UniverseState {
  const overrides = withGridOfRule(given);
  const size = overrides.size ?? pattern.size ?? (pattern.unbounded ? null : defaults.size) ?? FULL_SIZE;
  checkSize(size);
  const namesGrid = pattern.size !== null || pattern.unbounded || overrides.size !== undefined;
  const wrap = overrides.wrap ?? pattern.wrap ?? (namesGrid ? true : defaults.wrap);
  const rule = parseRule(
    joinRule({ ...pattern, rule: overrides.rule ?? pattern.rule }) ?? defaults.rule ?? LIFE_RULE,
  );
  const colours = overrides.colours ?? ((isPlainRule(rule) && hasColours(pattern.cells)) || defaults.colours);
  return {
    size,
    ...(wrap === false && { wrap }),
    rule: rule.name,
    ...(colours && { colours }),
    generation: pattern.generation ?? 0,
    areal: null,
    verdict: null,
    cells: placeCells(
      {
        ...pattern,
        cells: mapCells(pattern.cells, (cells) => convertCells(cells, cellFormatOf(rule, colours))),
      },
      size,
      wrap ?? true,
    ),
  };
}

/** Says what a file left open and has taken from the universe that it replaces, unless that is Life on the full torus. */
export function describeDefaults(pattern: Pattern, { rule, size, wrap }: UniverseState): string[] {
  const taken = [
    pattern.rule === null && rule !== LIFE_RULE && ['rule', ruleTitle(rule)],
    pattern.size === null && !isFullSize(size) && ['grid', describeGrid(size, wrap)],
  ].filter((each) => each !== false);
  return taken.map(([what, which]) => `The file names no ${what}, so it takes the room's: ${which}.`);
}

function describeGrid(size: Size, wraps = true): string {
  return `a ${wraps ? 'torus' : 'plane'} of ${size.map(grouped).join(' x ')}`;
}

/** The setting with its rule's grid, if it has one, as a size. */
export function withGridOfRule(setting: Setting): Setting {
  const [, rule, suffix] =
    /^([^:]*):(.*)$/is.exec(typeof setting.rule === 'string' ? setting.rule : '') ?? [];
  const grid = suffix === undefined || RULE_FILE_START.test(rule) ? null : parseGrid(suffix);
  return grid
    ? { ...setting, rule, size: setting.size ?? grid.size, wrap: setting.wrap ?? grid.wrap }
    : setting;
}

export type FileNotes = Partial<PatternNotes> & Pick<Pattern, 'corner'>;

export function stateToPattern(state: UniverseState, notes: FileNotes = {}): Pattern {
  return {
    cells: state.cells,
    name: notes.name ?? null,
    author: notes.author ?? null,
    comments: notes.comments ?? [],
    ...(notes.labels && { labels: notes.labels }),
    ...(notes.corner && { corner: notes.corner }),
    ...splitRule(state.rule),
    size: isFullSize(state.size) ? null : state.size,
    ...(state.wrap === false && { wrap: false as const }),
    generation: state.generation,
    positioned: true,
    warnings: [],
  };
}

/** The cells in a box, as a file. One that names no torus cannot join them across the seam, so it gets them whole. */
export function selectionToPattern(
  state: UniverseState,
  box: Box,
  format: PatternFormat | 'png',
  labels?: Label[],
): Pattern {
  const { size } = state;
  // A box that goes all the way round has no ends of its own, and is cut at the seam.
  const [x, y] = [box.width > size[0] ? 0 : box.x, box.height > size[1] ? 0 : box.y];
  const part = (to: Point, torus: Size): Contents =>
    movedPart(state.cells, { ...box, x, y }, size, to, torus);
  const live =
    format === 'rle' || format === 'macrocell'
      ? null
      : boundsOfContents(part({ x: 0, y: 0 }, FULL_SIZE), FULL_SIZE);
  if (!live)
    return stateToPattern(
      { ...state, cells: part({ x, y }, size) },
      { labels: labels && labelsIn(labels, box, size) },
    );
  const shift = (start: number, first: number, side: number): number =>
    wrap(start + first, side) - gollyOrigin(side) - first;
  const moved = part({ x: shift(x, live.x, size[0]), y: shift(y, live.y, size[1]) }, FULL_SIZE);
  return stateToPattern({ ...state, size: FULL_SIZE, wrap: true, cells: moved });
}

/**
 * On another torus, a pattern with a position keeps it as Golly counts: from the middle. A plane has
 * no seam to lie across, so there it is pushed inside the edges.
 */
function moveOnto(
  { cells, positioned, size: ownSize }: Pattern,
  size: Size,
  wraps: boolean,
): { box: Box; to: Point } | null {
  const from = ownSize ?? FULL_SIZE;
  if (from[0] === size[0] && from[1] === size[1]) return null;
  // Joining across the old seam is the last resort: on a crowded torus the widest gap is mere chance.
  const unbroken = boundsOfContents(cells, from, true);
  const box =
    unbroken && unbroken.width <= size[0] && unbroken.height <= size[1]
      ? unbroken
      : boundsOfContents(cells, from);
  if (!box) return null;
  if (box.width > size[0] || box.height > size[1]) throw doesNotFit([box.width, box.height], size, wraps);
  const shift = (axis: number): number =>
    positioned ? gollyOrigin(size[axis]) - gollyOrigin(from[axis]) : 0;
  const start = (first: number, length: number, axis: number): number =>
    wraps || size[axis] === FULL_SIDE
      ? first + shift(axis)
      : Math.max(0, Math.min(readable(first, from[axis]) + shift(axis), size[axis] - length));
  return { box, to: { x: start(box.x, box.width, 0), y: start(box.y, box.height, 1) } };
}

function placeCells(pattern: Pattern, size: Size, wraps: boolean): Contents {
  const move = moveOnto(pattern, size, wraps);
  return move ? movedPart(pattern.cells, move.box, pattern.size ?? FULL_SIZE, move.to, size) : pattern.cells;
}

/** Where a point of a pattern has gone in the universe that the pattern started. */
function placer(pattern: Pattern, { size, wrap: wraps = true }: UniverseState): (point: Point) => Point {
  const move = moveOnto(pattern, size, wraps);
  if (!move) return (point) => point;
  const { box, to } = move;
  const [across, down] = pattern.size ?? FULL_SIZE;
  const into = (at: number, first: number, length: number, side: number): number =>
    wrap(at - first, side) < length ? wrap(at - first, side) : shortWay(first, at, side);
  return ({ x, y }) => ({
    x: to.x + into(x, box.x, box.width, across),
    y: to.y + into(y, box.y, box.height, down),
  });
}

/** The notes of the universe that a pattern has started. Its labels are where their cells went. */
export function notesOf(pattern: Pattern, state: UniverseState): PatternNotes {
  const { name, author } = pattern;
  const { comments, labels } = takeLabels(pattern);
  if (labels.length === 0) return { name, author, comments };
  const place = placer(pattern, state);
  return {
    name,
    author,
    comments,
    labels: labels.map((label) => fitted({ ...label, ...place(label) }, state.size)),
  };
}

/** A universe and its labels on another grid, as a file that names that grid. Refuses cells that do not fit. */
export function resizedPattern(state: UniverseState, notes: PatternNotes, grid: Grid): Pattern {
  const { size } = state;
  let { cells } = state;
  let labels = notes.labels ?? [];
  const box = boundsOfContents(cells, size, state.wrap === false);
  if (box) {
    // What lies across the old seam would be torn apart, so it is moved to the middle first.
    const middled = (start: number, length: number, side: number): number =>
      side < FULL_SIDE && wrap(start, side) + length > side ? Math.floor((side - length) / 2) : start;
    const to = { x: middled(box.x, box.width, size[0]), y: middled(box.y, box.height, size[1]) };
    cells = movedPart(cells, box, size, to, size);
    labels = movedLabels(labels, to.x - box.x, to.y - box.y).map((label) => fitted(label, size));
  }
  const before = stateToPattern({ ...state, cells });
  const after = patternToState(before, { overrides: { ...grid, colours: state.colours } });
  const place = placer(before, after);
  labels = labels.map((label) => fitted({ ...label, ...place(label) }, grid.size));
  return {
    ...stateToPattern(after, { ...notes, labels }),
    ...(isFullSize(grid.size) && { unbounded: true }),
  };
}

/** The same with every comment as it was written, for a universe that has no labels of its own. */
export function verbatimNotes(pattern: Pattern, state: UniverseState): FileNotes {
  const { name, author, comments, corner } = pattern;
  return { name, author, comments: [...comments], ...(corner && { corner: placer(pattern, state)(corner) }) };
}

export function doesNotFit(pattern: Size, grid: Size, wraps = true): Refusal {
  const cells = pattern.map(grouped).join(' x ');
  return new Refusal(
    'too-large',
    `The pattern is too large: its ${cells} cells do not fit on ${describeGrid(grid, wraps)}.`,
  );
}
