// The way between a private board and its universe, which is in a Web Worker.
import { type Fault, fromFault } from '@colife/shared/refusal.ts';
import type { Call } from '@colife/shared/remote.ts';
import { openChannel } from '@colife/shared/worker-channel.ts';
import { NO_WEB_ASSEMBLY } from './no-web-assembly.ts';
import type { PrivateReport } from './private-universe.ts';

export interface PrivatePort {
  call(call: Call): Promise<unknown>;
  close(): void;
}

export type OpenPort = (report: (report: PrivateReport) => void) => PrivatePort;

/** The `target` of a call that is for the tools' trials, and not for the universe. */
export const TRIALS = 1;

const NOT_STARTED: Fault = {
  code: 'unavailable',
  message: 'The engine could not be started. Check the connection, and reload the page.',
};
const CLOSED: Fault = { code: 'unavailable', message: 'That universe has been closed.' };

export const openWorkerPort: OpenPort = (report) => {
  if (typeof WebAssembly !== 'object') throw fromFault(NO_WEB_ASSEMBLY);
  const worker = new Worker(new URL('./private.worker.ts', import.meta.url), { type: 'module' });
  const channel = openChannel(
    {
      post: (message) => worker.postMessage(message),
      listen: (receive) => worker.addEventListener('message', ({ data }) => receive(data)),
    },
    ({ parameters }) => report(parameters[0] as PrivateReport),
  );
  const end = (cause: Fault): void => {
    worker.terminate();
    channel.end(cause);
  };
  worker.addEventListener('error', () => end(NOT_STARTED));
  return { call: channel.send, close: () => end(CLOSED) };
};
