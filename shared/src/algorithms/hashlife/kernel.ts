import { fromHex } from '../../binary/base64.ts';
import { type CellFormat, planeCount } from '../../cells/states.ts';
import type { Diagram, RuleCircuit } from '../../rule/compiler/circuit.ts';
import { leafProgram } from './leaf-program.ts';
import { link } from '../../rule/compiler/wasm-function.ts';
import { KERNEL_HEX } from './generated/kernel-binary.ts';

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
  setLeaves(planes: number, arePatches: boolean): void;
  setRule(hasPhases: boolean, hasColours: boolean): void;
  resize(tableBytes: number, rowsBytes: number): number;
  tableAddress(): number;
  recordCount(): number;
  bitmapCount(): number;
  join(nw: number, ne: number, sw: number, se: number): number;
  leafOfRows(address: number): number;
  rowsOf(leaf: number, plane: number): number;
  begin(node: number, level: number, exponent: number, phase: number): void;
  resume(mostWork: number, mostRecords: number, mostBitmaps: number): number;
  advanceLeaves(node: number, generations: number, phase: number): number;
  lastWork(): number;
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

let compiled: WebAssembly.Module | undefined;

/** An instance with a memory of its own, which runs this rule. */
export function startKernel(circuit: RuleCircuit, format: CellFormat, outgrown: () => void): KernelCalls {
  const isColoured = format.kind === 'colours';
  compiled ??= new WebAssembly.Module(fromHex(KERNEL_HEX));
  const calls = new WebAssembly.Instance(compiled, { records: { outgrown } })
    .exports as unknown as KernelCalls;
  const { memory, table } = calls;
  calls.setLeaves(planeCount(format), circuit.diagram !== undefined);
  calls.setRule(circuit.phases > 1, isColoured);
  if (circuit.diagram) writeDiagram(calls, circuit.diagram);
  else {
    table.grow(PROGRAM_SLOTS);
    const program = link(leafProgram(circuit, isColoured), memory);
    for (const [slot, each] of Object.entries(program)) table.set(Number(slot), each);
  }
  const keys = Uint32Array.from({ length: KEY_WORDS }, () => (Math.random() * 2 ** 32) | 0x10001);
  new Uint32Array(memory.buffer, calls.keysAddress()).set(keys);
  return calls;
}

/** As assembly/patch-base-case.ts reads it. */
function writeDiagram(calls: KernelCalls, { root, cells, branches }: Diagram): void {
  const { memory } = calls;
  memory.grow(Math.ceil(branches.byteLength / 2 ** 16) + calls.diagramAddress() / 2 ** 16);
  new Int32Array(memory.buffer, calls.diagramAddress()).set(branches);
  new Int32Array(memory.buffer, calls.walkAddress()).set([root, cells.length, ...cells.map(([dx, dy]) => dx + 8 * dy)]);
}
