import { Crew, type CrewOptions } from '../crew.ts';
import type { Kernel } from './kernel.ts';

/** Each helper needs so many jobs in a mean batch. With fewer, threads would mostly do the same work. */
const WIDTH_PER_HELPER = 6;
/** The weight of the latest slice in the running mean of that. */
const RECENCY = 1 / 8;

/** The helpers of one forest. */
export class TreeCrew {
  /** What they have computed. */
  work = 0;
  private readonly crew: Crew;
  private width = 0;
  private readonly ballast: ArrayBuffer[] = [];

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
    const wanted = Math.floor(this.width / WIDTH_PER_HELPER);
    const isHelped = crew.start() && (wanted > 0 || crew.isEager);
    const result = isHelped
      ? calls.resumeTogether(mostWork, mostRecords, mostBitmaps, crew.isEager)
      : calls.resume(mostWork, mostRecords, mostBitmaps);
    const work = calls.lastWork();
    if (isHelped) this.work += calls.lastHelpersWork();
    this.width += RECENCY * Math.min(1, work / mostWork) * (calls.lastWidth() - this.width);
    crew.finish(work, wanted, isHelped && calls.lastStalled() !== 0);
    return result;
  }

  /** The garbage collector does not count shared memory, and would be in no hurry to free it. Nothing touches these buffers. */
  memoryGrew(): void {
    const { byteLength } = this.kernel.calls.memory.buffer;
    const bytes = this.ballast.reduce((rest, buffer) => rest - buffer.byteLength, byteLength);
    if (bytes > 0) this.ballast.push(new ArrayBuffer(bytes, { maxByteLength: bytes }));
  }

  dispose(): void {
    this.crew.dispose();
  }
}
