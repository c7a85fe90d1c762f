import { systemClock } from '@colife/shared/clock.ts';
import { type Fault, Refusal, toFault } from '@colife/shared/refusal.ts';
import { type Call, invoke } from '@colife/shared/remote.ts';
import { NO_WEB_ASSEMBLY } from './no-web-assembly.ts';
import type { Question, WorkerMessage } from './private-port.ts';
import { PrivateUniverse } from './private-universe.ts';

const send = (message: WorkerMessage): void => postMessage(message);
const universe = new PrivateUniverse(systemClock, (report) => send({ report }));

function faultOf(error: unknown): Fault {
  if (error instanceof Refusal) return toFault(error);
  if (error instanceof WebAssembly.CompileError) return NO_WEB_ASSEMBLY;
  return { code: 'internal', message: `The engine failed: ${(error as Error).message}` };
}

async function answer(call: Call): Promise<unknown> {
  if (call.target === undefined) return invoke(universe, call);
  return (await import('../trials/trials.ts')).answerTrial(call);
}

addEventListener('message', async ({ data: [id, call] }: MessageEvent<Question>) => {
  try {
    send({ id, value: await answer(call) });
  } catch (error) {
    send({ id, fault: faultOf(error) });
  }
});
