import { Alarm, type Clock } from '@colife/shared/clock.ts';
import type { CommandName, Payload, Result } from '@colife/shared/protocol/commands.ts';
import type { EventName, Events, Reply } from '@colife/shared/protocol/events.ts';
import { type Fault, fromFault, Refusal, type RefusalCode } from '@colife/shared/refusal.ts';
import type { OpenTransport, Transport } from './transport.ts';

/** The first try is the only one that `joinRoom` makes, so it has more patience. */
const FIRST_TRY_MS = 20_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4500;

/** Trying again cannot help with these. */
const FINAL: ReadonlySet<RefusalCode> = new Set([
  'not-found',
  'removed',
  'deleted',
  'forbidden',
  'bad-request',
  'client-too-old',
  'client-too-new',
]);

export interface ReconnectingTransportListener {
  handshake(): object;
  event<Name extends EventName>(name: Name, payload: Events[Name]): void;
  silent(isSilent: boolean): void;
  /** Unless `final`, the transport is already trying again. */
  lost(fault: Fault, final: boolean): void;
  /** Over how long the first try after a loss should be spread. */
  spreadMs(): number;
}

/** A transport that reconnects by itself. Requests are never sent twice: those under way when it breaks fail. */
export class ReconnectingTransport {
  private current: Transport | null = null;
  private welcomed = false;
  private closingFault: Fault | null = null;
  private tries = 0;
  private triedAt = 0;
  private failures = 0;
  private readonly pending = new Set<(error: Refusal) => void>();
  private readonly retry: Alarm;

  constructor(
    private readonly openTransport: OpenTransport,
    private readonly clock: Clock,
    private readonly random: () => number,
    private readonly listener: ReconnectingTransportListener,
  ) {
    this.retry = new Alarm(clock, () => this.connect());
  }

  get up(): boolean {
    return this.welcomed;
  }

  connect(): void {
    this.closingFault = null;
    this.triedAt = this.clock.now();
    this.current = this.openTransport(
      this.listener.handshake(),
      this.tries++ === 0 ? FIRST_TRY_MS : LONGEST_RETRY_MS,
      {
        event: (name, payload) => {
          if (name === 'closed') this.closingFault = payload as Fault;
          if (name === 'welcome') {
            this.welcomed = true;
            this.failures = 0;
          }
          this.listener.event(name, payload);
        },
        silent: (isSilent) => this.listener.silent(isSilent),
        lost: (fault) => this.lost(this.closingFault ?? fault),
      },
    );
  }

  request<Name extends CommandName>(command: Name, payload: Payload<Name>): Promise<Result<Name>> {
    return new Promise((resolve, reject) => {
      if (!this.current || !this.welcomed) throw offline();
      this.current.send(command, payload, (reply: Reply) => {
        this.pending.delete(reject);
        if ('error' in reply) reject(fromFault(reply.error));
        else resolve(reply.value as Result<Name>);
      });
      this.pending.add(reject);
    });
  }

  /** Sends a command that needs no answer, and that can be dropped if the connection is lost. */
  notify<Name extends CommandName>(command: Name, payload: Payload<Name>): void {
    if (this.welcomed) this.current?.send(command, payload);
  }

  close(): void {
    this.retry.clear();
    this.current?.close();
    this.drop();
  }

  private lost(fault: Fault): void {
    const final = FINAL.has(fault.code);
    // The time that a failed try took counts towards the wait for the next.
    const spentMs = this.welcomed ? 0 : this.clock.now() - this.triedAt;
    this.drop();
    if (!final) {
      const windowMs = Math.max(FIRST_RETRY_MS * 2 ** this.failures++, this.listener.spreadMs());
      this.retry.set(Math.min(LONGEST_RETRY_MS, windowMs) * (0.1 + 0.9 * this.random()) - spentMs);
    }
    this.listener.lost(fault, final);
  }

  private drop(): void {
    this.current = null;
    this.welcomed = false;
    for (const reject of this.pending) reject(offline());
    this.pending.clear();
  }
}

export function offline(): Refusal {
  return new Refusal('offline', 'Not connected to the room.');
}
