import { constants, getPriority, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { Refusal, toFault } from '@colife/shared/refusal.ts';
import type { Call } from '@colife/shared/remote.ts';
import { collectOnRequest } from './garbage.ts';
import type { Answer, Question, ThreadOptions } from './thread.ts';

/** Answers the calls of the `Thread` that started this worker. */
export function serveThread(carryOut: (call: Call) => unknown): void {
  collectOnRequest();
  // Elsewhere a priority is the whole process's.
  if ((workerData as ThreadOptions).isHeavy && process.platform === 'linux')
    setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  const answer = (message: Answer): void => parentPort?.postMessage(message);
  parentPort?.on('message', async ([id, call]: Question) => {
    try {
      answer({ id, value: await carryOut(call) });
    } catch (error) {
      // Cloning an error keeps its message and stack, but not a refusal's class and code.
      answer(error instanceof Refusal ? { id, refusal: toFault(error) } : { id, error: error as Error });
    }
  });
}
