import { type MessagePort, Worker } from 'node:worker_threads';
import { type Call, type Methods, type Remote, remote } from '@colife/shared/remote.ts';
import { type MessagePipe, openChannel } from '@colife/shared/worker-channel.ts';

/** An object that lives in another thread. Calls start in the order in which they are made. */
export interface Thread<Api extends Methods<Api>> {
  readonly api: Remote<Api>;
  send(call: Call): Promise<unknown>;
  /** Resolves when the thread has ended: with the cause if it crashed, with null if it was closed. */
  readonly ended: Promise<Error | null>;
  readonly worker?: Worker;
  close(): Promise<void>;
}

/** By default a busy thread's young heap grows to 48 MB, which no budget counts. */
const YOUNG_HEAP_MB = 12;

export interface ThreadOptions {
  /** It does large work, and gives way to the other threads when the cores are full. */
  isHeavy?: boolean;
}

export function pipeOf(port: Worker | MessagePort): MessagePipe {
  return { post: (message) => port.postMessage(message), listen: (receive) => port.on('message', receive) };
}

/** Starts a worker whose module calls `serveThread`. */
export function startThread<Api extends Methods<Api>>(module: URL, options: ThreadOptions = {}): Thread<Api> {
  const worker = new Worker(module, {
    workerData: options,
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
  });
  const { send, end } = openChannel(pipeOf(worker));
  let crash: Error | null = null;
  let closed = false;

  worker.on('error', (error) => {
    crash = error;
  });
  const ended = new Promise<Error | null>((resolve) => {
    worker.on('exit', (status) => {
      resolve(closed ? null : (crash ?? new Error(`The worker ended with status ${status}.`)));
      end({ code: 'unavailable', message: 'A worker of the server stopped. Try again in a moment.' });
    });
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
