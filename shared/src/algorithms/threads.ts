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
