// The way between a private board and its universe, which is in a Web Worker.
import { type Fault, fromFault, type Refusal } from '@colife/shared/refusal.ts';
import type { Call } from '@colife/shared/remote.ts';
import { NO_WEB_ASSEMBLY } from './no-web-assembly.ts';
import type { PrivateReport } from './private-universe.ts';

export interface PrivatePort {
  call(call: Call): Promise<unknown>;
  close(): void;
}

export type OpenPort = (report: (report: PrivateReport) => void) => PrivatePort;

/** The `target` of a call that is for the tools' trials, and not for the universe. */
export const TRIALS = 1;

export type Question = [id: number, call: Call];
export type WorkerMessage = { report: PrivateReport } | { id: number; value?: unknown; fault?: Fault };

const NOT_STARTED: Fault = {
  code: 'unavailable',
  message: 'The engine could not be started. Check the connection, and reload the page.',
};
const CLOSED: Fault = { code: 'unavailable', message: 'That universe has been closed.' };

export const openWorkerPort: OpenPort = (report) => {
  if (typeof WebAssembly !== 'object') throw fromFault(NO_WEB_ASSEMBLY);
  const worker = new Worker(new URL('./private.worker.ts', import.meta.url), { type: 'module' });
  const waiting = new Map<number, { resolve(value: unknown): void; reject(error: Refusal): void }>();
  let lastId = 0;
  let ended: Fault | null = null;
  const end = (fault: Fault): void => {
    ended ??= fault;
    worker.terminate();
    for (const { reject } of waiting.values()) reject(fromFault(ended));
    waiting.clear();
  };
  worker.addEventListener('error', () => end(NOT_STARTED));
  worker.addEventListener('message', ({ data }: MessageEvent<WorkerMessage>) => {
    if ('report' in data) return report(data.report);
    if (data.fault) waiting.get(data.id)?.reject(fromFault(data.fault));
    else waiting.get(data.id)?.resolve(data.value);
    waiting.delete(data.id);
  });
  return {
    call: (call) =>
      new Promise((resolve, reject) => {
        if (ended) throw fromFault(ended);
        waiting.set(++lastId, { resolve, reject });
        worker.postMessage([lastId, call] satisfies Question);
      }),
    close: () => end(CLOSED),
  };
};
