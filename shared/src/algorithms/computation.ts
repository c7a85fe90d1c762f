/** Long work that yields wherever it may be put aside. */
export type Computation<Result = void> = Generator<void, Result, void>;

// Reading the clock costs as much as a generation of a small universe, so no budget means no reading.
export function deadlineIn(budgetMs: number): number {
  return budgetMs === Number.POSITIVE_INFINITY ? budgetMs : performance.now() + budgetMs;
}

export function hasTime(deadline: number): boolean {
  return deadline === Number.POSITIVE_INFINITY || performance.now() < deadline;
}

/** Works until the computation is done, which it reports, or until the deadline. */
export function workUntil(computation: Computation, deadline: number): boolean {
  do {
    if (computation.next().done) return true;
  } while (hasTime(deadline));
  return false;
}

/** Does all of the work at once. */
export function finished<Result>(computation: Computation<Result>): Result {
  for (;;) {
    const { done, value } = computation.next();
    if (done) return value;
  }
}
