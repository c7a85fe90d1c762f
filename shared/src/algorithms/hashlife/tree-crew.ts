import { Crew, type CrewOptions } from '../crew.ts';
import type { Kernel } from './kernel.ts';

/** With emptier batches, threads would mostly do the same work. */
const LEAST_FULLNESS = 0.2;
/** The weight of the latest slice in the running mean of that. */
const RECENCY = 1 / 8;

/** The helpers of one forest. */
export class TreeCrew {
  /** What they have computed. */
  work = 0;
  /** Whether they were asked to in the latest slice. */
  isHelping = false;
  private readonly crew: Crew;
  private fullness = 0;
  private ballast = new ArrayBuffer(0);

  constructor(
    private readonly kernel: Kernel,
    options: CrewOptions,
  ) {
    const { calls, ...rest } = kernel;
    this.crew = new Crew({ ...rest, memory: calls.memory, takeSeat: calls.takeSeat }, options);
  }

  /** The kernel's `resume`, with help if that pays. */
  resume(mostWork: number, mostRecords: number, mostBitmaps: number): number {
    const { crew } = this;
    const { calls } = this.kernel;
    const isWide = this.fullness >= LEAST_FULLNESS;
    const isHelped = crew.start() && (isWide || crew.isEager);
    this.isHelping = isHelped;
    const result = isHelped
      ? calls.resumeTogether(mostWork, mostRecords, mostBitmaps, crew.isEager)
      : calls.resume(mostWork, mostRecords, mostBitmaps);
    if (isHelped) this.work += calls.lastHelpersWork();
    this.fullness +=
      RECENCY * Math.min(1, calls.lastWork() / mostWork) * (calls.lastFullness() - this.fullness);
    crew.finish(
      calls.lastWork(),
      isWide ? Number.POSITIVE_INFINITY : 0,
      isHelped && calls.lastStalled() !== 0,
    );
    return result;
  }

  /** The garbage collector does not count shared memory, and would be in no hurry to free it. Nothing touches this buffer. */
  memoryGrew(): void {
    const bytes = this.kernel.calls.memory.buffer.byteLength;
    if (bytes > this.ballast.byteLength) this.ballast = new ArrayBuffer(bytes, { maxByteLength: bytes });
  }

  dispose(): void {
    this.crew.dispose();
  }
}
