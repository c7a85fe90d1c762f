import { createHmac, randomUUID, timingSafeEqual } from 'node:crypto';
import { Agent, type IncomingMessage, type ServerResponse } from 'node:http';
import { Agent as SecureAgent } from 'node:https';
import type { Socket } from 'node:net';
import { urlToHttpOptions } from 'node:url';
import { Refusal } from '@colife/shared/refusal.ts';
import { createProxyServer, proxyUpgrade } from 'httpxy';
import type { Log } from '../log.ts';
import type { NodeStatus } from '../store/leases.ts';

const CLIENT_HEADER = 'x-colife-client';
const UPGRADE_TIMEOUT_MS = 20_000;
/** Several of the owner's pings. Without this, a client that never reads would hold its tunnel for ever. */
const TUNNEL_IDLE_MS = 90_000;
/** Under the time for which a node keeps an idle connection, so that none is reused as it closes. */
const AGENT_IDLE_MS = 30_000;

interface Route {
  agent: Agent;
  tunnels: Set<Socket>;
  failing: boolean;
}

/** Passes requests and WebSockets on to the node that has their room. */
export class OwnerProxy {
  /** Shared by the nodes. Until the real one has been read, no header can match. */
  secret: string = randomUUID();
  private readonly proxy = createProxyServer();
  private readonly routes = new Map<string, Route>();

  constructor(private readonly log: Log) {}

  get nodes(): string[] {
    return [...this.routes.keys()];
  }

  /** The client's address if another node passed this request on, which is then never passed on again. */
  vouchedAddress(request: IncomingMessage): string | undefined {
    const header = request.headers[CLIENT_HEADER];
    if (typeof header !== 'string') return undefined;
    const address = header.slice(header.indexOf(' ') + 1);
    const [given, expected] = [Buffer.from(header), Buffer.from(this.vouch(address))];
    return given.length === expected.length && timingSafeEqual(given, expected) ? address : undefined;
  }

  async request(
    owner: NodeStatus,
    address: string,
    request: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    const route = this.routeTo(owner);
    const options = { target: owner.address, agent: route.agent, headers: this.headersFor(address) };
    await this.reporting(owner, route, this.proxy.web(request, response, options));
  }

  async upgrade(
    owner: NodeStatus,
    address: string,
    request: IncomingMessage,
    client: Socket,
    head: Buffer,
  ): Promise<void> {
    const route = this.routeTo(owner);
    const options = {
      agent: route.agent,
      headers: this.headersFor(address),
      xfwd: false,
      upgradeTimeout: UPGRADE_TIMEOUT_MS,
    };
    const upstream = await this.reporting(
      owner,
      route,
      proxyUpgrade(owner.address, request, client, head, options),
    );
    upstream.on('error', () => {}).on('close', () => client.destroySoon());
    if (client.destroyed) {
      upstream.destroy();
      return;
    }
    route.tunnels.add(client);
    client.setTimeout(TUNNEL_IDLE_MS, () => client.destroy());
    client.on('close', () => {
      route.tunnels.delete(client);
      upstream.destroy();
    });
  }

  /** Ends every connection to these nodes. A frozen one would never end them, and its clients would wait. */
  cut(isGone: (node: string) => boolean): void {
    for (const [node, { agent, tunnels }] of this.routes) {
      if (!isGone(node)) continue;
      this.routes.delete(node);
      agent.destroy();
      for (const tunnel of tunnels) tunnel.destroy();
    }
  }

  private vouch(address: string): string {
    return `${createHmac('sha256', this.secret).update(address).digest('base64url')} ${address}`;
  }

  private headersFor(address: string): Record<string, string> {
    return { [CLIENT_HEADER]: this.vouch(address) };
  }

  private routeTo({ id, address }: NodeStatus): Route {
    const Kind = address.startsWith('https:') ? SecureAgent : Agent;
    const route = this.routes.get(id) ?? {
      // httpxy leaves the brackets on an IPv6 literal, but an agent's host overrides a request's.
      agent: new Kind({
        host: urlToHttpOptions(new URL(address)).hostname ?? undefined,
        keepAlive: true,
        timeout: AGENT_IDLE_MS,
      }),
      tunnels: new Set(),
      failing: false,
    };
    this.routes.set(id, route);
    return route;
  }

  private async reporting<Value>(owner: NodeStatus, route: Route, passing: Promise<Value>): Promise<Value> {
    try {
      const value = await passing;
      route.failing = false;
      return value;
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      if (!route.failing && (syscall === 'connect' || syscall === 'getaddrinfo')) {
        this.log.warn({ node: owner.id, address: owner.address, code }, 'a node cannot be reached');
        route.failing = true;
      }
      throw new Refusal(
        'unavailable',
        'The server that has this room does not answer. Try again in a moment.',
      );
    }
  }
}
