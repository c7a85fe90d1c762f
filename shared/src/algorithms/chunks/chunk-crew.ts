import { Crew, type CrewOptions } from '../crew.ts';
import type { Kernel } from './kernel.ts';

/** Fewer chunks than this for each thread are quicker on one. */
const CHUNKS_PER_THREAD = 768;

/** The helpers of one large universe. */
export class ChunkCrew {
  private readonly address: number;
  private readonly crew: Crew;

  constructor(
    private readonly kernel: Kernel,
    program: WebAssembly.Module,
    programBytes: number,
    options: CrewOptions,
  ) {
    const { calls, module } = kernel;
    const address = calls.createCrew();
    const takeSeat = (wanted: number): number =>
      calls.addHelpers(address, 0) < wanted ? calls.addHelpers(address, 1) : 0;
    this.address = address;
    this.crew = new Crew(
      { kernel: module, memory: calls.memory, program, programBytes, parameters: [address], takeSeat },
      options,
    );
  }

  get batchesHelped(): number {
    return this.kernel.calls.batchesHelped(this.address);
  }

  /** Does a `run` of the universe's kernel, with help if that pays. */
  share(universe: number, run: () => number): number {
    const { crew, address } = this;
    const { calls } = this.kernel;
    const leastChunks = crew.start() ? 2 * CHUNKS_PER_THREAD : -1;
    calls.setCrew(universe, address, crew.isEager ? 0 : leastChunks, crew.isEager);
    const generations = run();
    const wanted = Math.floor(calls.lastWork() / generations / CHUNKS_PER_THREAD) - 1;
    crew.finish(calls.lastWork(), wanted, calls.hasStalled(address) !== 0);
    return generations;
  }

  dispose(): void {
    this.crew.dispose();
  }
}
