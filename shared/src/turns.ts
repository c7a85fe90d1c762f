/** Runs asynchronous jobs one at a time, in the order in which they were handed in. */
export class Turns {
  /** Jobs that are running or waiting. */
  pending = 0;
  private last: Promise<unknown> = Promise.resolve();

  take<Value>(job: () => Promise<Value>): Promise<Value> {
    this.pending++;
    const result = this.last.then(job).finally(() => this.pending--);
    // The job's own caller hears of a failure; the next job only waits for it.
    this.last = result.catch(() => {});
    return result;
  }
}
