import { parentPort } from 'node:worker_threads';
import { Refusal, toFault } from '@colife/shared/refusal.ts';
import { collectOnRequest } from './garbage.ts';
import type { Answer, Call, Methods } from './thread.ts';

/** Answers the calls of the `Thread` that started this worker. */
export function serveThread<Api extends Methods<Api>>(api: Api): void {
  collectOnRequest();
  const answer = (message: Answer): void => parentPort?.postMessage(message);
  parentPort?.on('message', async ([id, method, parameters]: Call) => {
    try {
      answer({ id, value: await api[method as keyof Api](...parameters) });
    } catch (error) {
      // Cloning an error keeps its message and stack, but not a refusal's class and code.
      answer(error instanceof Refusal ? { id, refusal: toFault(error) } : { id, error: error as Error });
    }
  });
}
