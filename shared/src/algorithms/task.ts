/** Long work that yields wherever it may be put aside. */
export type Task<Result = void> = Generator<void, Result, void>;

// Reading the clock costs as much as a generation of a small universe, so no budget means no reading.
export function deadlineIn(budgetMs: number): number {
  return budgetMs === Number.POSITIVE_INFINITY ? budgetMs : performance.now() + budgetMs;
}

export function hasTime(deadline: number): boolean {
  return deadline === Number.POSITIVE_INFINITY || performance.now() < deadline;
}

/** Works until the task is done, which it reports, or until the deadline. */
export function workUntil(task: Task, deadline: number): boolean {
  do {
    if (task.next().done) return true;
  } while (hasTime(deadline));
  return false;
}
