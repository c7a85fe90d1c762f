import { constants, getPriority, setPriority } from 'node:os';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import type { Call } from '@colife/shared/remote.ts';
import { openChannel } from '@colife/shared/worker-channel.ts';
import { collectOnRequest } from './garbage.ts';
import { pipeOf, type ThreadOptions } from './thread.ts';

/** Answers the calls of the `Thread` that started this worker. */
export function serveThread(answer: (call: Call) => unknown): void {
  collectOnRequest();
  // Elsewhere a priority is the whole process's.
  if ((workerData as ThreadOptions).isHeavy && process.platform === 'linux')
    setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  openChannel(pipeOf(parentPort as MessagePort), answer);
}
