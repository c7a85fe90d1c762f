import { type CellFormat, planeCount } from '../../cells/states.ts';
import type { Diagram, RuleCircuit } from '../../rule/compiler/circuit.ts';
import { link } from '../../rule/compiler/wasm-function.ts';
import type { Workplace } from '../crew.ts';
import { kernelCache } from '../program.ts';
import { sleep } from '../threads.ts';
import { KERNEL_HEX, MEMORY_LIMITS_AT } from './generated/kernel-binary.ts';
import { leafProgram } from './leaf-program.ts';

/** The exports of assembly/index.ts. */
export interface KernelCalls {
  memory: WebAssembly.Memory;
  table: WebAssembly.Table;
  keysAddress(): number;
  rowsAddress(): number;
  stackAddress(): number;
  stackEnd(): number;
  boxAddress(): number;
  restlessChunksOf(node: number, level: number, phase: number, samples: number): number;
  diagramAddress(): number;
  walkAddress(): number;
  setLeaves(planes: number, arePatches: number): void;
  setRule(hasPhases: number, hasColours: number): void;
  resize(tableBytes: number, indexBytes: number, rowsBytes: number): number;
  tableAddress(): number;
  recordCount(): number;
  freeInBlock(): number;
  bitmapCount(): number;
  join(nw: number, ne: number, sw: number, se: number): number;
  leafOfRows(address: number): number;
  rowsOf(leaf: number, plane: number): number;
  begin(node: number, level: number, exponent: number, phase: number): void;
  resume(mostWork: number, mostRecords: number, mostBitmaps: number): number;
  advanceLeaves(node: number, generations: number, phase: number): number;
  takeSeat(number: number): number;
  restartHelpers(hasSwept: boolean): void;
  resumeTogether(mostWork: number, mostRecords: number, mostBitmaps: number, isEager: boolean): number;
  lastWork(): number;
  lastHelpersWork(): number;
  lastWidth(): number;
  lastStalled(): number;
  cellsOf(node: number, level: number, plane: number): number;
  chunksOf(node: number, level: number): number;
  readExtent(node: number, level: number): void;
  overviewRows(node: number, level: number, plane: number): number;
  startMarking(withResults: boolean, mostSlots: number): void;
  keep(node: number): void;
  keepWithResult(job: number): void;
  finishMarking(): number;
  sweep(): void;
}

export const INTERRUPTED = 8;

const KEY_WORDS = 40;
const PROGRAM_SLOTS = 3;

/** All that lies before the table. */
const [FIRST_PAGES, MOST_PAGES] = [192, 65_536];

const compiled = kernelCache(KERNEL_HEX, MEMORY_LIMITS_AT);

export interface Kernel extends Omit<Workplace, 'memory' | 'takeSeat'> {
  calls: KernelCalls;
}

/** An instance with a memory of its own, which runs this rule. */
export function startKernel(
  circuit: RuleCircuit,
  format: CellFormat,
  isThreaded: boolean,
  outgrown: () => void,
): Kernel {
  const { diagram, phases } = circuit;
  const isColoured = format.kind === 'colours';
  const kernel = compiled(isThreaded);
  const memory = new WebAssembly.Memory({ initial: FIRST_PAGES, maximum: MOST_PAGES, shared: isThreaded });
  const imports = {
    env: { memory },
    crew: { sleep: sleep.bind(memory) },
    table: { outgrown },
    scratch: { seat: 0 },
  };
  const calls = new WebAssembly.Instance(kernel, imports).exports as unknown as KernelCalls;
  const program = diagram ? null : leafProgram(circuit, isColoured, isThreaded);
  const parameters = [planeCount(format), diagram !== undefined, phases > 1, isColoured].map(Number);
  calls.setLeaves(parameters[0], parameters[1]);
  calls.setRule(parameters[2], parameters[3]);
  calls.table.grow(PROGRAM_SLOTS);
  for (const [slot, each] of Object.entries(program ? link(program, memory) : {}))
    calls.table.set(Number(slot), each);
  if (diagram) writeDiagram(calls, diagram);
  const keys = Uint32Array.from({ length: KEY_WORDS }, () => (Math.random() * 2 ** 32) | 0x10001);
  new Uint32Array(memory.buffer, calls.keysAddress()).set(keys);
  return { calls, kernel, program, programBytes: 0, parameters };
}

/** As assembly/patch-base-case.ts reads it. */
function writeDiagram(calls: KernelCalls, { root, cells, branches }: Diagram): void {
  const { memory } = calls;
  new Int32Array(memory.buffer, calls.diagramAddress()).set(branches);
  new Int32Array(memory.buffer, calls.walkAddress()).set([
    root,
    cells.length,
    ...cells.map(([dx, dy]) => dx + 8 * dy),
  ]);
}
