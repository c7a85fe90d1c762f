import { COLOURS } from '../cells/cells.ts';
import { MAX_LEVEL, type View } from '../cells/tile-window.ts';
import { LONGEST_LABEL, MOST_LABELS } from '../pattern/labels.ts';
import { grouped, Refusal } from '../refusal.ts';

/** Raised only when old and new programs could not understand each other; additions need no new number. */
export const PROTOCOL_VERSION = 1;

/** The limits that both ends know. Those an operator can change live on the server. */
export const LIMITS = {
  /** The most that one command may hold: room for the largest edit, however its cells are scattered. */
  messageBytes: 1_000_000,
  cellsPerEdit: 262_144,
  chunksPerEdit: 65_536,
  /** Chunks that `read` and `identify` take from a box. Larger selections are exported over HTTP. */
  chunksPerRead: 16_384,
  /** The side of a view, in bits of its level. */
  viewSide: 8192,
  viewArea: 4096 * 8192,
  /** The last generation, 2^53 - 1. */
  generationsPerStep: 9_007_199_254_740_991,
  delayMs: 3_600_000,
  nameLength: 40,
  titleLength: LONGEST_LABEL as number,
  chatLength: 500,
  briefLength: 1000,
  ruleLength: 1500,
  strokePoints: 256,
  /** In one answer of `history`, and in one revert or reinstatement by id. */
  listedEdits: 1000,
  /** Players listed by name; the rest are a count. */
  listedPlayers: 100,
  /** Protected areas, besides plots. */
  areas: 100,
  plots: 500,
  playersPerArea: 100,
  labels: MOST_LABELS as number,
  labelsPerGuest: 10,
  shelvedPieces: 60,
  /** For all but hosts and moderators. */
  shelvedPerPlayer: 15,
  shelvedCharacters: 10_000,
  /** Of the cells of a piece in hand, as others are sent them. */
  heldPieceCharacters: 2000,
  ballotSeconds: 300,
} as const;

/** Players get one of this many colours; the page decides what they look like. */
export const COLOUR_COUNT: number = COLOURS;

/** Both ends check this: a mirror shows a new view without asking the server. */
export function checkView({ x, y, width, height, level }: View): void {
  if (![x, y, width, height, level].every(Number.isSafeInteger) || width < 1 || height < 1) {
    throw new Refusal(
      'bad-request',
      'A view has whole numbers x, y, width and height, and sides of at least 1.',
    );
  }
  if (level < 0 || level > MAX_LEVEL)
    throw new Refusal('bad-request', `A view's level is from 0 to ${MAX_LEVEL}.`);
  const [across, down] = [width / 2 ** level, height / 2 ** level];
  if (Math.max(across, down) > LIMITS.viewSide || across * down > LIMITS.viewArea) {
    const limit = `${grouped(LIMITS.viewSide)} x ${grouped(LIMITS.viewArea / LIMITS.viewSide)}`;
    throw new Refusal('too-large', `That view is too large; the limit is ${limit} bits. Raise its level.`);
  }
}

export function checkEditCells(cells: number): void {
  if (cells <= LIMITS.cellsPerEdit) return;
  const limit = grouped(LIMITS.cellsPerEdit);
  throw new Refusal('too-large', `That edit has ${grouped(cells)} cells; the limit is ${limit}.`);
}
