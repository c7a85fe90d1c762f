import { once } from 'node:events';
import { createServer } from 'node:http';
import { Server } from 'socket.io';
import { expect, onTestFinished, test, vi } from 'vitest';
import { FakeClock } from '../../../test/support/fake-clock.ts';
import { faultyNetwork } from '../../../test/support/faulty-network.ts';
import { socketTransports } from './socket-transport.ts';

/** A transport on a fake clock to a bare socket.io server, which answers nothing. */
async function connected({ hangsUpgrades = false } = {}) {
  const http = createServer().listen(0, '127.0.0.1');
  const server = new Server(http);
  await once(http, 'listening');
  onTestFinished(() => void server.close());
  const network = Object.assign(await faultyNetwork(http.address().port), { hangsUpgrades });
  const clock = new FakeClock();
  const listener = { event: vi.fn(), silent: vi.fn(), lost: vi.fn() };
  const connected = once(server, 'connection');
  const transport = socketTransports(`${network.url}/r/id`, clock)({}, 60_000, listener);
  onTestFinished(() => transport.close());
  if (hangsUpgrades) await clock.advance(3000);
  const [socket] = await connected;
  socket.emit('task', null);
  await expect.poll(() => listener.event).toHaveBeenCalled();
  const reason = new Promise((resolve) => socket.on('disconnect', resolve));
  return { clock, transport, listener, socket, reason };
}

test.for([
  ['websocket', false],
  ['polling', true],
])('over %s, leaving and giving up look different to the server', async ([transport, hangsUpgrades]) => {
  const leaving = await connected({ hangsUpgrades });
  expect(leaving.socket.conn.transport.name).toBe(transport);
  leaving.transport.close();
  expect(await leaving.reason).toBe('client namespace disconnect');
  expect(leaving.listener.lost).not.toHaveBeenCalled();

  const { clock, listener, reason } = await connected({ hangsUpgrades });
  await clock.advance(6000);
  expect(listener.silent.mock.calls).toEqual([[true]]);
  await clock.advance(60_000);
  expect(listener.lost.mock.calls).toMatchObject([[{ code: 'offline' }]]);
  expect(await reason).toMatch(/^transport (close|error)$/);
});
