/** Work that is asked for at every frame, and done one run at a time with a rest after each. */
export class PacedJob {
  private isBusy = false;
  private isStopped = false;
  private rest: ReturnType<typeof setTimeout> | undefined;

  /** `ready` is called after each rest, so that whoever still needs the work can ask again. */
  constructor(private readonly ready: () => void) {}

  /** Does nothing during a run or a rest. `work` resolves with the least rest that it wants, in ms. */
  async offer(work: () => Promise<number>): Promise<void> {
    if (this.isBusy || this.isStopped) return;
    this.isBusy = true;
    const startedAt = performance.now();
    const restMs = await work();
    if (this.isStopped) return;
    const end = (): void => {
      this.isBusy = false;
      this.ready();
    };
    this.rest = setTimeout(end, Math.max(restMs, performance.now() - startedAt));
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.rest);
  }
}
