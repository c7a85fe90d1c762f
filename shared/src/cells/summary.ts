import type { Box } from './torus.ts';

/** How the game ended: the whole universe repeats exactly, with no shift or turn, since the last edit. */
export interface Verdict {
  kind: 'extinct' | 'still' | 'periodic';
  /** The first generation of the final state or cycle. */
  since: number;
  /** 1 unless periodic. */
  period: number;
}

/** A universe at one generation, as `colife run --json` and the HTTP API describe it. */
export interface Summary {
  rule: string;
  size: [width: number, height: number];
  /** False on a bounded plane, beyond whose edges all cells are dead. */
  wrap: boolean;
  generation: number;
  population: number;
  /** Null when nothing lives. */
  bounds: Box | null;
  /** Null while no repeat has been found. */
  verdict: Verdict | null;
}
