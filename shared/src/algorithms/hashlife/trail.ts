import { PROMPT_PERIOD } from '../algorithm.ts';
import type { Forest } from './forest.ts';

/** A few roots since the last edit, the oldest of which lies a prompt period back if any does. */
export class Trail {
  private readonly roots: number[] = [];
  private readonly generations: number[] = [];

  constructor(private readonly forest: Forest) {}

  /** The universe has jumped from this root to the generation `present`. */
  add(root: number, generation: number, present: number): void {
    const { forest, roots, generations } = this;
    const gap = present - (generations.at(-1) ?? Number.NEGATIVE_INFINITY);
    // Results start from an even generation.
    if (generation % forest.circuit.phases === 0 && gap >= PROMPT_PERIOD / 2) {
      roots.push(root);
      generations.push(generation);
      forest.hold(roots);
    }
    while (generations[1] <= present - PROMPT_PERIOD) {
      roots.shift();
      generations.shift();
    }
  }

  get oldest(): { root: number; generation: number } | null {
    return this.roots.length > 0 ? { root: this.roots[0], generation: this.generations[0] } : null;
  }

  clear(): void {
    this.forest.release(this.roots);
    this.roots.length = this.generations.length = 0;
  }
}
