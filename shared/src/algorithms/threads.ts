// Threads exist only in Node. Its modules are asked for at run time, so that a browser's bundle names none.

interface NodeWorker {
  on(event: 'error', listener: () => void): NodeWorker;
  unref(): void;
}

interface NodeModules {
  os: { availableParallelism(): number };
  worker_threads: { Worker: new (source: string, options: object) => NodeWorker };
}

const node = (globalThis as { process?: { getBuiltinModule?(name: string): unknown } }).process;

export function nodeModule<Name extends keyof NodeModules>(name: Name): NodeModules[Name] {
  return node?.getBuiltinModule?.(name) as NodeModules[Name];
}

// Asking takes longer than opening a small universe.
const CORES = nodeModule('os')?.availableParallelism();

/** As many as were asked for, by default one for each core. In a browser it is always 1. */
export function usableThreads(asked?: number): number {
  return CORES ? (asked ?? CORES) : 1;
}

/**
 * What a kernel imports to sleep while a word of its memory holds a value. It must not use WebAssembly's own
 * instruction: the first compiler of Node 20 then writes zeros over one of the function's variables.
 * Helpers get this function as text, so it uses nothing from outside.
 */
export function sleep(this: WebAssembly.Memory, address: number, expected: number, mostMs: number): boolean {
  return Atomics.wait(new Int32Array(this.buffer, address >>> 0, 1), 0, expected, mostMs) === 'timed-out';
}
