import type { Clock } from '@colife/shared/clock.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { OwnedElsewhere } from './ownership.ts';

const AT_ONCE = 4;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 60_000;

interface Attempts {
  count: number;
  notBefore: number;
}

/**
 * Loads rooms that nobody has asked for, a few at a time. A room that fails to load, or crashes again
 * soon after, waits twice as long each time.
 */
export class BackgroundLoads {
  private readonly waiting = new Set<string>();
  private readonly loading = new Set<string>();
  private readonly attempts = new Map<string, Attempts>();

  constructor(
    private readonly clock: Clock,
    private readonly load: (id: string) => Promise<void>,
  ) {}

  add(id: string): void {
    if (this.waiting.has(id)) return;
    this.waiting.add(id);
    this.advance();
  }

  clear(): void {
    this.waiting.clear();
    this.attempts.clear();
  }

  /** Starts the loads that are due. */
  advance(): void {
    const now = this.clock.now();
    for (const id of this.waiting) {
      if (this.loading.size >= AT_ONCE) return;
      if (!this.loading.has(id) && (this.attempts.get(id)?.notBefore ?? now) <= now) void this.attempt(id);
    }
    for (const [id, { notBefore }] of this.attempts) {
      if (now - notBefore > LONGEST_WAIT_MS) this.attempts.delete(id);
    }
  }

  private async attempt(id: string): Promise<void> {
    const count = this.attempts.get(id)?.count ?? 0;
    const wait = Math.min(FIRST_WAIT_MS * 2 ** count, LONGEST_WAIT_MS);
    this.attempts.set(id, { count: count + 1, notBefore: this.clock.now() + wait });
    this.waiting.delete(id);
    this.loading.add(id);
    try {
      await this.load(id);
    } catch (error) {
      if (this.attempts.has(id) && !isFinal(error)) this.waiting.add(id);
    }
    this.loading.delete(id);
    this.advance();
  }
}

function isFinal(error: unknown): boolean {
  return error instanceof Refusal && (error.code === 'not-found' || error instanceof OwnedElsewhere);
}
