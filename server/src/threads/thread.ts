import { Worker } from 'node:worker_threads';
import { type Fault, Refusal } from '@colife/shared/refusal.ts';
import { type Call, type Methods, type Remote, remote } from '@colife/shared/remote.ts';

/** An object that lives in another thread. Calls start in the order in which they are made. */
export interface Thread<Api extends Methods<Api>> {
  readonly api: Remote<Api>;
  send(call: Call): Promise<unknown>;
  /** Resolves when the thread has ended: with the cause if it crashed, with null if it was closed. */
  readonly ended: Promise<Error | null>;
  readonly worker?: Worker;
  close(): Promise<void>;
}

export type Question = [id: number, call: Call];
export type Answer =
  { id: number; value: unknown } | { id: number; refusal: Fault } | { id: number; error: Error };

/** By default a busy thread's young heap grows to 48 MB, which no budget counts. */
const YOUNG_HEAP_MB = 12;

interface Caller {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

export interface ThreadOptions {
  /** It does large work, and gives way to the other threads when the cores are full. */
  isHeavy?: boolean;
}

/** Starts a worker whose module calls `serveThread`. */
export function startThread<Api extends Methods<Api>>(module: URL, options: ThreadOptions = {}): Thread<Api> {
  const worker = new Worker(module, {
    workerData: options,
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
  });
  const callers = new Map<number, Caller>();
  let lastId = 0;
  let crash: Error | null = null;
  let closed = false;
  let gone = false;

  worker.on('message', (answer: Answer) => {
    const caller = callers.get(answer.id);
    callers.delete(answer.id);
    if ('value' in answer) caller?.resolve(answer.value);
    else if ('refusal' in answer) caller?.reject(new Refusal(answer.refusal.code, answer.refusal.message));
    else caller?.reject(answer.error);
  });
  worker.on('error', (error) => {
    crash = error;
  });
  const ended = new Promise<Error | null>((resolve) => {
    worker.on('exit', (status) => {
      gone = true;
      resolve(closed ? null : (crash ?? new Error(`The worker ended with status ${status}.`)));
      for (const caller of callers.values()) caller.reject(threadGone());
      callers.clear();
    });
  });

  const send = (call: Call): Promise<unknown> =>
    new Promise((resolve, reject) => {
      if (gone) throw threadGone();
      worker.postMessage([++lastId, call] satisfies Question);
      callers.set(lastId, { resolve, reject });
    });

  return {
    worker,
    ended,
    send,
    api: remote(send),
    async close() {
      closed = true;
      await worker.terminate();
    },
  };
}

function threadGone(): Refusal {
  return new Refusal('unavailable', 'A worker of the server stopped. Try again in a moment.');
}
