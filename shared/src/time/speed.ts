import type { Speed } from '../protocol/model.ts';

/** The speed that a proposal asks for, and nothing else of it. */
export function speedOf({ delayMs, generationsPerStep, hyperspeed }: Speed): Speed {
  return { delayMs, generationsPerStep, ...(hyperspeed && { hyperspeed }) };
}
