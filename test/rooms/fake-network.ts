import type { Transport, TransportListener } from '@colife/client/connection/transport.ts';
import type { Peer } from '@colife/server/feed/peer.ts';
import type { Room, Session } from '@colife/server/room/room.ts';
import type { Thread } from '@colife/server/threads/thread.ts';
import type { Clock } from '@colife/shared/clock.ts';
import { parseCommand } from '@colife/shared/protocol/commands.ts';
import type { EventName, Events, Reply } from '@colife/shared/protocol/events.ts';
import { parseHandshake } from '@colife/shared/protocol/handshake.ts';
import { type Fault, Refusal, toFault } from '@colife/shared/refusal.ts';
import { type Call, type Methods, remote } from '@colife/shared/remote.ts';
import { Wire } from '../support/fake-clock.ts';

export interface FakeThread<Api extends Methods<Api>> extends Thread<Api> {
  wire: Wire;
  crash(): void;
}

/** A worker in this thread. Values are cloned on the way, as between real ones. */
export function fakeThread<Api extends Methods<Api>>(
  carryOut: (call: Call) => unknown,
  clock: Clock,
): FakeThread<Api> {
  const wire = new Wire(clock, 0.5);
  let alive = true;
  let end: (crash: Error | null) => void;
  const stop = (crash: Error | null): void => {
    alive = false;
    end(crash);
  };
  const thread: FakeThread<Api> = {
    wire,
    api: remote((call) => thread.send(call)),
    ended: new Promise((resolve) => (end = resolve)),
    async send(call) {
      const copy = structuredClone(call);
      await new Promise<void>((resolve) => wire.send(resolve));
      if (!alive) throw new Refusal('unavailable', 'The worker is gone.');
      return structuredClone(carryOut(copy));
    },
    close: async () => stop(null),
    crash: () => stop(new Error('Crashed on purpose.')),
  };
  return thread;
}

/** One connection between a client and a room, with a delay each way. */
export class FakeSocket implements Transport {
  readonly up: Wire;
  readonly down: Wire;
  /** What the room has sent and the client has asked, in order. */
  readonly events: { name: EventName; payload: unknown }[] = [];
  readonly commands: string[] = [];
  private session: Session | null = null;
  private open = true;

  constructor(
    clock: Clock,
    delayMs: number,
    handshake: object,
    private readonly listener: TransportListener,
    private readonly server: { room(): Room; link?: string; address?: string; bug(error: unknown): void },
  ) {
    this.up = new Wire(clock, delayMs);
    this.down = new Wire(clock, delayMs);
    const peer: Peer = {
      send: (name, payload) => this.deliver(name, payload),
      close: (fault) => this.down.send(() => this.cut(fault)),
    };
    this.up.send(() => {
      try {
        const room = server.room();
        const parsed = parseHandshake(handshake);
        this.session = room.join(room.admit(parsed, 'room', server.link, server.address), peer);
      } catch (error) {
        peer.close(this.faultOf(error));
      }
    });
  }

  send(command: string, payload: unknown, reply?: (reply: Reply) => void): void {
    const copy = structuredClone(payload);
    this.commands.push(command);
    this.up.send(async () => {
      let answer: Reply;
      try {
        answer = { value: await this.session?.handle(parseCommand(command, copy)) };
      } catch (error) {
        answer = { error: this.faultOf(error) };
      }
      this.down.send(() => this.open && reply?.(structuredClone(answer)));
    });
  }

  close(onPurpose = true): void {
    if (!this.open) return;
    this.open = false;
    this.up.send(() => this.session?.leave(onPurpose));
  }

  cut(fault: Fault = { code: 'offline', message: 'Cut on purpose.' }): void {
    if (!this.open) return;
    this.close(false);
    this.listener.lost(fault);
  }

  sent<Name extends EventName>(name: Name): Events[Name][] {
    return this.events.filter((event) => event.name === name).map(({ payload }) => payload as Events[Name]);
  }

  private deliver<Name extends EventName>(name: Name, payload: Events[Name]): void {
    const copy = structuredClone(payload);
    this.events.push({ name, payload: copy });
    this.down.send(() => this.open && this.listener.event(name, copy));
  }

  private faultOf(error: unknown): Fault {
    if (!(error instanceof Refusal)) this.server.bug(error);
    return toFault(error);
  }
}
