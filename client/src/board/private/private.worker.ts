import { systemClock } from '@colife/shared/clock.ts';
import { fromFault, Refusal } from '@colife/shared/refusal.ts';
import { type Call, invoke } from '@colife/shared/remote.ts';
import { openChannel } from '@colife/shared/worker-channel.ts';
import { NO_WEB_ASSEMBLY } from './no-web-assembly.ts';
import { PrivateUniverse } from './private-universe.ts';

const page = openChannel(
  {
    post: (message) => postMessage(message),
    listen: (receive) => addEventListener('message', ({ data }) => receive(data)),
  },
  answer,
);
const universe = new PrivateUniverse(systemClock, (report) => {
  void page.send({ method: 'report', parameters: [report] });
});

async function answer(call: Call): Promise<unknown> {
  try {
    if (call.target === undefined) return await invoke(universe, call);
    return invoke((await import('../trials/trials.ts')).trials, call);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    if (error instanceof WebAssembly.CompileError) throw fromFault(NO_WEB_ASSEMBLY);
    throw new Refusal('internal', `The engine failed: ${(error as Error).message}`);
  }
}
