import { MAX_CHUNKS } from '../cells/tree/cell-tree.ts';
import { noteDemand } from '../demand.ts';
import { grouped, Refusal } from '../refusal.ts';

/** What a pattern file may cost. Past a limit it is refused. */
export interface PatternLimits {
  /** The size of the file as given. */
  maxBytes: number;
  /** The size of what a gzip file holds. */
  maxInflatedBytes: number;
  /** How many chunks of 32x32 cells may have life in them. By default, macrocell has no such limit. */
  maxChunks: number;
}

const MEBIBYTE = 2 ** 20;

export const PATTERN_LIMITS: Readonly<PatternLimits> = {
  maxBytes: 160 * MEBIBYTE,
  maxInflatedBytes: 160 * MEBIBYTE,
  maxChunks: MAX_CHUNKS,
};

const MAX_MACROCELL_NODES = 2 ** 22;

export function checkChunkCount(count: number, limit: number): void {
  if (count > limit) throw tooManyChunks(limit);
  noteDemand('chunks', count);
}

export function checkNodeCount(count: number): void {
  if (count > MAX_MACROCELL_NODES) {
    const limit = grouped(MAX_MACROCELL_NODES);
    throw new Refusal('too-large', `The pattern is too large for macrocell: the limit is ${limit} nodes.`);
  }
  noteDemand('nodes', count);
}

export function tooManyBytes(subject: string, limit: number): Refusal {
  const shown = limit % MEBIBYTE === 0 ? `${limit / MEBIBYTE} MiB` : `${grouped(limit)} bytes`;
  return new Refusal('too-large', `${subject} too large: the limit is ${shown}.`);
}

export function tooManyChunks(limit: number): Refusal {
  return new Refusal(
    'too-large',
    `The pattern is too large: the limit is ${grouped(limit)} chunks of 32x32 cells with life in them.`,
  );
}
