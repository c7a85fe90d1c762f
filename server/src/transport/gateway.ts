import {
  createServer,
  type IncomingMessage,
  type RequestListener,
  type Server,
  type ServerResponse,
} from 'node:http';
import type { Socket } from 'node:net';
import { Refusal } from '@colife/shared/refusal.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { NodeStatus } from '../store/leases.ts';
import { type BroadcastServices, serveBroadcast } from './broadcast-route.ts';
import { addressGroup, clientAddress, type Trust } from './client-address.ts';
import { answerWithFault, refuseSocket } from './http-errors.ts';
import { checkOrigin, shareWith } from './origin.ts';
import { findFacts, type RequestFacts } from './request-facts.ts';
import type { Sockets } from './sockets.ts';

export interface GatewayServices extends BroadcastServices {
  app: RequestListener;
  sockets: Sockets;
  cluster: Cluster | null;
  trust: Trust;
  allowedOrigins: string[];
}

/** Longer than balancers keep an idle connection, so that they close it first. */
const KEEP_ALIVE_MS = 75_000;
const HEADERS_TIMEOUT_MS = 20_000;
/** Time for the largest upload on a slow connection. */
const REQUEST_TIMEOUT_MS = 600_000;

/** The HTTP server. It checks each request, then gives it to express, socket.io, a broadcast or another node. */
export function createGateway(services: GatewayServices): Server {
  const { app, sockets, directory, cluster, limits, metrics, trust, allowedOrigins } = services;
  const share = shareWith(allowedOrigins);

  async function check(request: IncomingMessage): Promise<RequestFacts> {
    const vouched = cluster?.proxy.vouchedAddress(request);
    const facts = findFacts(request, vouched ?? clientAddress(request, trust), vouched !== undefined);
    const changesState = facts.isSocket || (request.method !== 'GET' && request.method !== 'HEAD');
    if (changesState && !facts.forwarded) checkOrigin(request, trust, allowedOrigins);
    if (facts.isSocket) await sockets.checkNewConnection(facts);
    else if (!facts.forwarded && !isLoadedBroadcast(facts)) await limits.requests.spend(facts.address);
    return facts;
  }

  /** These cost no look-up in the store, and have a rate of their own. */
  function isLoadedBroadcast({ broadcastPath, room }: RequestFacts): boolean {
    return broadcastPath !== null && room !== null && directory.has(room);
  }

  async function ownerFor(facts: RequestFacts): Promise<NodeStatus | null> {
    if (!cluster || !facts.room || facts.forwarded || sockets.knows(facts)) return null;
    return cluster.locate(facts.room);
  }

  async function onRequest(request: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      if (share(request, response)) return;
      const facts = await check(request);
      const owner = await ownerFor(facts);
      if (request.socket.destroyed) return;
      if (facts.broadcastPath !== null) {
        // One cached answer serves the pages of every site, and the owner has its own rate for it.
        for (const name of response.getHeaderNames()) response.removeHeader(name);
        if (owner) limits.requests.refund(facts.address);
      }
      if (owner) await cluster?.proxy.request(owner, facts.address, request, response);
      else if (facts.isSocket) sockets.request(request, response);
      else if (facts.broadcastPath !== null) await serveBroadcast(services, request, response);
      else app(request, response);
    } catch (error) {
      answerWithFault(response, metrics.refused(error), error);
    }
  }

  async function onUpgrade(request: IncomingMessage, socket: Socket, head: Buffer): Promise<void> {
    // Node has taken its own listener off, and a reset that nobody hears would end the process.
    socket.on('error', () => {});
    try {
      const facts = await check(request);
      if (!facts.isSocket) throw new Refusal('not-found', 'WebSockets connect at /socket.io/.');
      const owner = await ownerFor(facts);
      if (socket.destroyed) return;
      if (owner) await cluster?.proxy.upgrade(owner, facts.address, request, socket, head);
      else sockets.upgrade(request, socket, head);
    } catch (error) {
      refuseSocket(socket, metrics.refused(error));
    }
  }

  const options = {
    keepAliveTimeout: KEEP_ALIVE_MS,
    headersTimeout: HEADERS_TIMEOUT_MS,
    requestTimeout: REQUEST_TIMEOUT_MS,
    shouldUpgradeCallback: asksForWebSocket,
  };
  const server = createServer(options, onRequest);
  server.on('connection', (socket: Socket) => {
    const address = socket.remoteAddress;
    // A proxy, or another node, speaks for many.
    if (cluster || !address || trust(address, 0) || limits.admitSocket(addressGroup(address), socket)) return;
    metrics.countRefusal('full');
    socket.destroy();
  });
  server.on('upgrade', (request, socket, head) => {
    if (asksForWebSocket(request)) void onUpgrade(request, socket as Socket, head);
    else replayWithoutUpgrade(server, request, socket as Socket, head);
  });
  server.on('clientError', (_, socket) => {
    if ((socket as Socket).bytesWritten > 0) socket.destroy();
    else refuseSocket(socket, { code: 'bad-request', message: 'The request could not be read as HTTP.' });
  });
  return server;
}

/** Some clients offer HTTP/2 with every request, and go on with HTTP/1.1 if the offer is ignored. */
function asksForWebSocket(request: IncomingMessage): boolean {
  return request.headers.upgrade?.toLowerCase() === 'websocket';
}

/**
 * An older Node, without `shouldUpgradeCallback`, stops parsing at any upgrade, so the request goes back on
 * its socket as a new connection.
 */
function replayWithoutUpgrade(server: Server, request: IncomingMessage, socket: Socket, head: Buffer): void {
  const headers = Object.entries(request.headers).filter(([name]) => name !== 'upgrade');
  const lines = [
    `${request.method} ${request.url} HTTP/${request.httpVersion}`,
    ...headers.map(([name, value]) => `${name}: ${value}`),
  ];
  socket.unshift(Buffer.concat([Buffer.from(`${lines.join('\r\n')}\r\n\r\n`, 'latin1'), head]));
  server.emit('connection', socket);
}
