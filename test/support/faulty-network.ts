import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

export interface FaultyNetwork {
  /** Leads to the server through this network. */
  url: string;
  /** WebSocket upgrades get no answer at all. */
  hangsUpgrades: boolean;
  /** Every open connection stops carrying data, for good, and nobody is told. New ones work. */
  cutSilently(way?: 'both ways' | 'from the server'): void;
}

/** A TCP proxy on loopback in front of a port, until the test ends. */
export async function faultyNetwork(port: number): Promise<FaultyNetwork> {
  const sockets: Socket[] = [];
  const fromServer = new Set<Socket>();
  const unheard = new Set<Socket>();
  const server = createServer((near) => {
    const far = connect(port, '127.0.0.1');
    fromServer.add(far);
    near.on('data', (data) => {
      if (network.hangsUpgrades && /^upgrade: websocket/im.test(data.toString('latin1'))) unheard.add(near);
    });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.push(from);
      from.on('data', (data) => unheard.has(from) || to.write(data));
      from.on('error', () => {}).on('close', () => unheard.has(from) || to.end());
    }
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  const network: FaultyNetwork = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    hangsUpgrades: false,
    cutSilently(way = 'both ways') {
      for (const socket of way === 'both ways' ? sockets : fromServer) unheard.add(socket);
    },
  };
  return network;
}
