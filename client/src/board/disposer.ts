/** Collects an object's listeners, timers and effects, so that one call ends them all. */
export class Disposer {
  private readonly controller = new AbortController();

  /** A signal for `addEventListener`, which is aborted on disposal. */
  get signal(): AbortSignal {
    return this.controller.signal;
  }

  add(...cleanups: (() => void)[]): void {
    for (const cleanup of cleanups) this.signal.addEventListener('abort', () => cleanup());
  }

  dispose(): void {
    this.controller.abort();
  }
}
