// What a room finds out about its run, and tells of it.
import type { Size } from '../cells/torus.ts';

/** What a running room does a few seconds after it has settled. */
export type WhenSettled = 'stay' | 'reseed' | 'next';

export interface Settled {
  /** The first generation from which the population repeats for ever. */
  since: number;
  /** In that generation. */
  population: number;
  /** Such as "Settled at generation 21 into a blinker". */
  text: string;
}

export interface ChronicleEntry {
  kind: 'load' | 'peak' | 'settled' | 'ending' | 'rare' | 'record';
  /** Milliseconds since 1970. Each entry's is later than the one before. */
  time: number;
  timeline: number;
  generation: number;
  text: string;
  /** An edit or a rewind has since given that generation other cells. */
  replaced?: true;
  /** Of the soup that it tells of. */
  seed?: string;
}

export interface SoupObject {
  name: string;
  apgcode: string | null;
  count: number;
  /** Of the first soup that left one. */
  seed: string;
}

/** What the soups of a room that reseeds have left, under one rule and on one grid. */
export interface SoupCensus {
  rule: string;
  size: Size;
  wrap: boolean;
  soups: number;
  /** The commonest first. */
  objects: SoupObject[];
  /** Objects of the kinds that the list had no place for. */
  unlisted: number;
  /** The longest-lived first. */
  longest: { seed: string; lifespan: number }[];
}
