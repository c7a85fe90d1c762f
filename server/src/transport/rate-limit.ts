import { grouped, Refusal, waitInWords } from '@colife/shared/refusal.ts';
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';

/** So much may be spent, in one burst or bit by bit, in a window that opens with the first use. */
export interface Rate {
  /** What is counted, in the plural. */
  what: string;
  points: number;
  seconds: number;
}

export class TooFast extends Refusal {
  constructor(
    message: string,
    readonly retryAfterSeconds: number,
  ) {
    super('too-fast', message);
  }
}

export class RateLimit {
  private readonly limiter: RateLimiterMemory | null;

  /** A scale of 0 lifts the limit. */
  constructor(
    private readonly rate: Rate,
    scale: number,
  ) {
    const points = Math.ceil(rate.points * scale);
    this.limiter = points > 0 ? new RateLimiterMemory({ points, duration: rate.seconds }) : null;
  }

  /** Takes as many turns of the microtask queue with a limit as without, so callers keep their order. */
  async spend(key: string, cost = 1): Promise<void> {
    try {
      await this.limiter?.consume(key, cost);
    } catch (state) {
      const { what, seconds } = this.rate;
      const wait = Math.max(1, Math.ceil((state as RateLimiterRes).msBeforeNext / 1000));
      const limit = `${grouped(this.limiter?.points ?? 0)} in ${waitInWords(seconds)}`;
      throw new TooFast(`Too many ${what}: the limit is ${limit}. Try again in ${waitInWords(wait)}.`, wait);
    }
  }

  refund(key: string): void {
    void this.limiter?.reward(key);
  }

  penalise(key: string, share: number): void {
    void this.limiter?.penalty(key, Math.ceil(this.limiter.points * share));
  }
}
