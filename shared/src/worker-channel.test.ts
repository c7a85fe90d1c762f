import { expect, onTestFinished, test } from 'vitest';
import { Cells } from './cells/cells.ts';
import { Refusal } from './refusal.ts';
import { openChannel } from './worker-channel.ts';

function channelTo(answer) {
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  const pipeOf = (port) => ({
    post: (data) => port.postMessage(data),
    listen: (on) => port.on('message', on),
  });
  openChannel(pipeOf(port1), ({ parameters }) => answer(...parameters));
  const { send, end } = openChannel(pipeOf(port2));
  return { call: (...parameters) => send({ method: 'any', parameters }), end };
}

test('cells keep their class both ways, and a value that only looks like them stays as it is', async () => {
  const { call } = channelTo(({ pieces: [cells], other }) => ({ cells, has: cells.has(3, 4), other }));
  const answer = await call({ pieces: [Cells.fromCells([[3, 4]])], other: { further: [1] } });
  expect([answer.has, answer.cells.has(3, 4), answer.cells.has(4, 4)]).toEqual([true, true, false]);
  expect(answer.other).toStrictEqual({ further: [1] });
});

test('a refusal keeps its class and code, and any other error does not become one', async () => {
  const { call } = channelTo((isBug) => {
    throw isBug ? new TypeError('Oops.') : new Refusal('full', 'No room.');
  });
  const refusal = await call(false).catch((error) => error);
  expect(refusal).toBeInstanceOf(Refusal);
  expect(refusal).toMatchObject({ code: 'full', message: 'No room.' });
  await expect(call(true)).rejects.toBeInstanceOf(TypeError);
});

test('waiting and later calls are refused with the first cause of the end', async () => {
  const { call, end } = channelTo(() => new Promise(() => {}));
  const waiting = call();
  end({ code: 'unavailable', message: 'Gone.' });
  end({ code: 'internal', message: 'Again.' });
  await expect(waiting).rejects.toMatchObject({ code: 'unavailable' });
  await expect(call()).rejects.toMatchObject({ code: 'unavailable' });
});
