import { Refusal } from '@colife/shared/refusal.ts';

/** Whom work is done for: whose share it takes, and whether they still wait for it. */
export interface Requester {
  /** Those with the same key share one place in every queue. */
  readonly key: string;
  /** Its reason is a `Refusal`. */
  readonly signal: AbortSignal;
  /** Reserves memory until the request ends. */
  reserve(bytes: number): Promise<void>;
  /** The same for a result that exists already. */
  hold(bytes: number): void;
  /** Runs one slice of a read of the past. A requester has one at a time, in whatever rooms. */
  inTurn<Value>(slice: () => Promise<Value>): Promise<Value>;
  /** Counts an upload that outlives the request, until the result is called or a later one pushes it out. */
  keep(bytes: number, pushedOut: () => void): () => void;
}

/** Runs work that takes a share of whoever asks. */
export type AsJob = <Value>(work: (job: Requester) => Promise<Value>) => Promise<Value>;

export function hungUp(): Refusal {
  return new Refusal('bad-request', 'The request was cut off.');
}

/** For what a room, or the server, does of its own accord. It reserves its memory itself. */
export function onBehalfOf(key: string): Requester {
  return {
    key,
    signal: new AbortController().signal,
    reserve: async () => {},
    hold: () => {},
    inTurn: (slice) => slice(),
    keep: () => () => {},
  };
}
