/** What reading or writing a file can come to hold much of. */
export type Demand = 'characters' | 'chunks' | 'nodes' | 'stateBytes' | 'bytes';

let watcher: ((demand: Demand, count: number) => void) | null = null;

/** Does synchronous work, and tells `watch` how much it is about to hold. To stop the work, `watch` throws. */
export function watchingDemand<Result>(watch: NonNullable<typeof watcher>, work: () => Result): Result {
  watcher = watch;
  try {
    return work();
  } finally {
    watcher = null;
  }
}

export function noteDemand(demand: Demand, count: number): void {
  watcher?.(demand, count);
}
