import { Worker } from 'node:worker_threads';
import { type Fault, Refusal } from '@colife/shared/refusal.ts';

// biome-ignore lint/suspicious/noExplicitAny: only `any` lets every method's own arguments match.
export type Methods<Api> = { [Name in keyof Api]: (...parameters: any[]) => unknown };

/** An object that lives in another thread. Calls start in the order in which they are made. */
export interface Thread<Api extends Methods<Api>> {
  call<Name extends keyof Api>(
    method: Name,
    ...parameters: Parameters<Api[Name]>
  ): Promise<Awaited<ReturnType<Api[Name]>>>;
  /** Resolves when the thread has ended: with the cause if it crashed, with null if it was closed. */
  readonly ended: Promise<Error | null>;
  readonly worker?: Worker;
  close(): Promise<void>;
}

export type Call = [id: number, method: string, parameters: unknown[]];
export type Answer =
  { id: number; value: unknown } | { id: number; refusal: Fault } | { id: number; error: Error };

interface Caller {
  resolve(value: never): void;
  reject(error: Error): void;
}

/** Starts a worker whose module calls `serveThread`. */
export function startThread<Api extends Methods<Api>>(module: URL, workerData?: unknown): Thread<Api> {
  const worker = new Worker(module, { workerData });
  const callers = new Map<number, Caller>();
  let lastId = 0;
  let crash: Error | null = null;
  let closed = false;
  let gone = false;

  worker.on('message', (answer: Answer) => {
    const caller = callers.get(answer.id);
    callers.delete(answer.id);
    if ('value' in answer) caller?.resolve(answer.value as never);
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

  return {
    worker,
    ended,
    call: (method, ...parameters) =>
      new Promise((resolve, reject) => {
        if (gone) throw threadGone();
        worker.postMessage([++lastId, method as string, parameters] satisfies Call);
        callers.set(lastId, { resolve, reject });
      }),
    async close() {
      closed = true;
      await worker.terminate();
    },
  };
}

function threadGone(): Refusal {
  return new Refusal('unavailable', 'A worker of the server stopped. Try again in a moment.');
}
