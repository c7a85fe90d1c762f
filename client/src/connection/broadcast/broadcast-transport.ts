import { ByteWriter } from '@colife/shared/binary/byte-writer.ts';
import { writeCells } from '@colife/shared/cells/plane-codec.ts';
import type { View } from '@colife/shared/cells/tile-window.ts';
import type { Box } from '@colife/shared/cells/torus.ts';
import { expanded } from '@colife/shared/cells/tree/cell-tree.ts';
import { decodeState } from '@colife/shared/cells/universe-state.ts';
import type { Clock } from '@colife/shared/clock.ts';
import { LOOK_UPS, type Sample } from '@colife/shared/protocol/broadcast.ts';
import type { Payload } from '@colife/shared/protocol/commands.ts';
import type { EventName, Reply, Welcome } from '@colife/shared/protocol/events.ts';
import { LIMITS, PROTOCOL_VERSION } from '@colife/shared/protocol/limits.ts';
import { Refusal, toFault } from '@colife/shared/refusal.ts';
import type { FetchCopy } from '../fetch-copy.ts';
import type { OpenTransport, Transport, TransportListener } from '../transport.ts';
import { BroadcastFeed } from './broadcast-feed.ts';
import { BroadcastReader, type FetchBroadcast } from './broadcast-reader.ts';
import { type Segment, SegmentPlayer } from './segment-player.ts';

export { broadcastAt } from './broadcast-reader.ts';

export interface BroadcastEnvironment {
  watchId: string;
  fetch: FetchBroadcast;
  fetchCopy: FetchCopy;
  clock: Clock;
  random(): number;
}

/** What a spectator on a socket may ask, and only the server can answer for each alone. */
const NEEDS_SOCKET = new Set(['history', 'identify', 'follow', 'ask-to-play']);

export function broadcastTransports(environment: BroadcastEnvironment): OpenTransport {
  return (handshake, _timeoutMs, listener) => new BroadcastTransport(environment, handshake, listener);
}

/** The broadcast as if it were a spectator's socket: it sends the same events, and answers commands by itself. */
class BroadcastTransport implements Transport {
  private readonly reader: BroadcastReader;
  private readonly player: SegmentPlayer;
  private readonly feed: BroadcastFeed;
  private welcomed = false;
  private hidden = false;
  /** Commands that are answered once their result shows. */
  private readonly awaiting: ((refusal: Refusal | null) => void)[] = [];

  constructor(
    private readonly environment: BroadcastEnvironment,
    private readonly handshake: { name?: string },
    private readonly listener: TransportListener,
  ) {
    const { fetch, clock, random } = environment;
    this.reader = new BroadcastReader(fetch, clock);
    this.feed = new BroadcastFeed(this.reader, clock, {
      frame: (bytes) => this.reader.closed || listener.event('frame', bytes),
      needsKeyframe: () => this.reader.closed || this.player.start(),
      settled: (refusal) => this.settle(refusal),
    });
    this.player = new SegmentPlayer(fetch, clock, random, {
      fetched: (segment) => this.feed.fetched(segment),
      play: (sample, segment) => this.play(sample, segment),
      silent: (isSilent) => listener.silent(isSilent),
      lost: (fault) => {
        this.close();
        listener.lost(fault);
      },
    });
    this.player.start();
  }

  send(command: string, payload: unknown, reply?: (reply: Reply) => void): void {
    if (command === 'ack') return;
    this.carryOut(command, payload).then(
      (value) => reply?.({ value: value ?? null }),
      (error) => reply?.({ error: toFault(error) }),
    );
  }

  close(): void {
    this.reader.close();
    this.player.stop();
    this.feed.pause();
  }

  private async carryOut(command: string, payload: unknown): Promise<unknown> {
    if (command === 'view') return this.shown(() => this.feed.watch(payload as View));
    if (command === 'feed') return this.shown(() => this.configure(payload as Payload<'feed'>));
    if (command === 'resync') return this.shown(() => this.feed.resync());
    const lookUp = LOOK_UPS.find((kind) => kind === command);
    if (lookUp) return this.reader.json({ kind: lookUp });
    if (command === 'read') return this.read(payload as Box);
    if (command === 'follow' && payload === null) return null;
    throw new Refusal(
      'spectator',
      NEEDS_SOCKET.has(command) ? 'Viewers of the broadcast cannot do that.' : 'Spectators can only watch.',
    );
  }

  private shown(change: () => void): Promise<void> {
    return new Promise((resolve, reject) => {
      this.awaiting.push((refusal) => (refusal ? reject(refusal) : resolve()));
      change();
      if (this.hidden) this.settle(null);
    });
  }

  private settle(refusal: Refusal | null): void {
    for (const answer of this.awaiting.splice(0)) answer(refusal);
  }

  private configure({ mode, hidden }: Payload<'feed'>): void {
    if (hidden) {
      this.player.stop();
      this.feed.pause();
    } else if (this.hidden) this.player.start();
    this.hidden = hidden;
    this.feed.configure(mode !== 'tiles');
  }

  private async read(box: Box): Promise<Uint8Array> {
    const { fetchCopy, watchId } = this.environment;
    const { generation, stateNumber } = this.feed.summary ?? {};
    const copy = await fetchCopy(watchId, { generation, stateNumber, box, maxChunks: LIMITS.chunksPerRead });
    const writer = new ByteWriter();
    writeCells(writer, expanded(decodeState(copy).cells));
    return writer.finish();
  }

  private play(sample: Sample, segment: Segment): void {
    const { announcements } = sample;
    if (this.welcomed) {
      for (const [name, payload] of Object.entries(announcements))
        if (!this.reader.closed) this.listener.event(name as EventName, payload);
    } else {
      this.welcomed = true;
      this.listener.event('welcome', { ...announcements, ...this.aboutSelf() } as Welcome);
    }
    if (!this.hidden && !this.reader.closed) this.feed.play(sample, segment);
  }

  /** The room does not know this viewer. */
  private aboutSelf(): Partial<Welcome> {
    const { watchId } = this.environment;
    const { name = 'Guest' } = this.handshake;
    return {
      protocol: PROTOCOL_VERSION,
      broadcast: true,
      watchId,
      self: { id: '', name, colour: 0, host: false, spectator: true, role: 'muted' },
      access: { name, role: 'muted', budget: null, playId: null, watchId, viewId: null },
      vote: null,
    };
  }
}
