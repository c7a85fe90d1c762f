// What the algorithms share in putting a rule's circuit into their loops.
import { fromHex } from '../binary/base64.ts';
import type { RuleCircuit } from '../rule/compiler/rule-circuit.ts';
import { assemble, type WasmFunction } from '../rule/compiler/wasm-function.ts';

/** For small whole numbers. */
export function remembered<Result>(make: (key: number) => Result): (key: number) => Result {
  const known = new Map<number, Result>();
  return (key) => {
    if (!known.has(key)) known.set(key, make(key));
    return known.get(key) as Result;
  };
}

/** Compiles a kernel once. For a memory that threads share, one flag in the module's import differs. */
export function kernelCache(
  hex: string,
  memoryLimitsAt: number,
): (isThreaded: boolean) => WebAssembly.Module {
  const compiled = remembered((isThreaded) => {
    const bytes = fromHex(hex);
    bytes[memoryLimitsAt] |= isThreaded << 1;
    return new WebAssembly.Module(bytes);
  });
  return (isThreaded) => compiled(Number(isThreaded));
}

export type ProgramOf = (
  circuit: RuleCircuit,
  isColoured: boolean,
  isThreaded?: boolean,
) => WebAssembly.Module;

/** Compiles each rule once. The exports are named by their slots in a kernel's function table. */
export function programCache(
  step: (circuit: RuleCircuit, phase: number) => WasmFunction,
  inherit: (circuit: RuleCircuit) => WasmFunction,
): ProgramOf {
  const programs = [0, 1, 2, 3].map(() => new WeakMap<RuleCircuit, WebAssembly.Module>());
  return (circuit, isColoured, isThreaded = false) => {
    const known = programs[Number(isColoured) + 2 * Number(isThreaded)];
    const program =
      known.get(circuit) ??
      assemble(
        {
          1: step(circuit, 0),
          ...(circuit.phases > 1 && { 2: step(circuit, 1) }),
          ...(isColoured && { 3: inherit(circuit) }),
        },
        isThreaded,
      );
    known.set(circuit, program);
    return program;
  };
}
