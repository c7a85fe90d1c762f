import type { Clock } from '@colife/shared/clock.ts';
import type { Payload } from '@colife/shared/protocol/commands.ts';
import type { Landing } from '@colife/shared/protocol/model.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { offline, type ReconnectingTransport } from './reconnecting-transport.ts';

/** Where the room stands, as this client sees it. */
export interface RoomTime {
  timeline: number;
  generation: number;
  running: boolean;
}

/** Keeps edits through a lost connection, and sends them again in order where that cannot land one twice. */
export class EditOutbox {
  private edits = 0;
  private waiting: { serial: number; resolve(): void; reject(error: Refusal): void }[] = [];
  private holding = false;
  private closed = false;
  /** The server knows the id of every edit that it got after this date. */
  private rememberedSince = Number.POSITIVE_INFINITY;

  constructor(
    private readonly transport: ReconnectingTransport,
    private readonly clock: Clock,
    /** Sets this client's ids apart from those of the same player's other tabs. */
    private readonly idPrefix: string,
    private readonly roomTime: () => RoomTime,
  ) {}

  async send(edit: Payload<'edit'>): Promise<Landing> {
    const serial = ++this.edits;
    const { timeline } = this.roomTime();
    let first: { date: number; generation: number } | undefined;
    for (;;) {
      if (this.closed) throw offline();
      if (this.holding)
        await new Promise<void>((resolve, reject) => this.waiting.push({ serial, resolve, reject }));
      const now = this.roomTime();
      if (now.timeline !== timeline) {
        throw new Refusal(
          'time-passed',
          'The universe was replaced while your edit waited for the connection.',
        );
      }
      // An edit sets cells rather than toggling them, so within one generation twice is the same as once.
      if (
        first &&
        first.date < this.rememberedSince &&
        (now.running || now.generation !== first.generation)
      ) {
        throw new Refusal('offline', 'The connection broke during your edit. Check whether it is there.');
      }
      first ??= { date: this.clock.date(), generation: now.generation };
      try {
        return await this.transport.request('edit', { ...edit, id: `${this.idPrefix}.${serial}` });
      } catch (error) {
        if (!this.holding || (error as Refusal).code !== 'offline') throw error;
      }
    }
  }

  serverRemembers(ms: number): void {
    this.rememberedSince = this.clock.date() - ms;
  }

  /** The connection is lost, and the next may be to another server. */
  hold(): void {
    this.holding = true;
    this.rememberedSince = Number.POSITIVE_INFINITY;
  }

  /** The room's present is known again. */
  release(): void {
    this.holding = false;
    for (const { resolve } of this.waiting.splice(0).sort((a, b) => a.serial - b.serial)) resolve();
  }

  close(): void {
    this.closed = true;
    for (const { reject } of this.waiting.splice(0)) reject(offline());
  }
}
