import type { Clock } from '@colife/shared/clock.ts';
import type { BroadcastAddress, LookUp } from '@colife/shared/protocol/broadcast.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import type { News } from '../announcer.ts';
import { bareTopics } from './bare-view.ts';
import { notInBroadcast, Recording } from './recording.ts';
import type { BroadcastKind, BroadcastSubject, ChannelSubject } from './subject.ts';

/** The graph and the other look-ups are made no more often than this. */
const LOOK_UP_MS = 1000;
const NOTHING = new Uint8Array(0);

/** A room as answers that are the same for everyone who has the same link. */
export class Broadcaster {
  private readonly channels: Record<BroadcastKind, Channel>;

  constructor(clock: Clock, subject: BroadcastSubject) {
    const bare = {
      ...subject,
      topics: bareTopics(subject.topics),
      recentChat: () => [],
      snapshots: () => [],
    };
    this.channels = {
      watch: new Channel(clock, { ...subject, shown: (value) => subject.hide(value, 'watch') }),
      view: new Channel(clock, { ...bare, shown: (value) => subject.hide(value, 'view') }),
    };
  }

  get isRecording(): boolean {
    return this.channels.watch.isRecording || this.channels.view.isRecording;
  }

  /** An estimate. */
  get viewers(): number {
    return this.channels.watch.viewers + this.channels.view.viewers;
  }

  hear(news: News): void {
    this.channels.watch.hear(news);
    if (typeof news === 'string') this.channels.view.hear(news);
  }

  /** An answer that has not changed is the same object. `requester` is the address that asks. */
  answer(address: BroadcastAddress, requester: string, kind: BroadcastKind = 'watch'): Promise<Uint8Array> {
    return this.channels[kind].answer(address, requester);
  }

  stop(): void {
    for (const channel of Object.values(this.channels)) channel.stop();
  }
}

/** The broadcast of one kind of link. It records only while someone asks for it. */
class Channel {
  private recording: Recording | null = null;
  private readonly lookUps = new Map<string, { at: number; answer: Promise<Uint8Array> }>();
  private stopped = false;

  constructor(
    private readonly clock: Clock,
    private readonly subject: ChannelSubject,
  ) {}

  get isRecording(): boolean {
    return this.live !== null;
  }

  get viewers(): number {
    return this.live?.headCount.viewers ?? 0;
  }

  hear(news: News): void {
    this.live?.sampler.hear(news);
  }

  async answer(address: BroadcastAddress, requester: string): Promise<Uint8Array> {
    if (this.stopped) throw new Refusal('unavailable', 'The room is reloading. Try again in a moment.');
    if (address.kind === 'index') {
      this.recording = this.live ?? new Recording(this.clock, this.subject);
      return asJson(await this.recording.index());
    }
    if (!('recording' in address)) return this.lookUp(address.kind);
    const { live } = this;
    if (live?.id !== address.recording) throw notInBroadcast();
    if (address.kind !== 'count') return live.read(address, requester);
    if (!live.headCount.report(address.round, address.ticket)) throw notInBroadcast();
    return NOTHING;
  }

  stop(): void {
    this.stopped = true;
    this.live?.end();
  }

  private get live(): Recording | null {
    if (this.recording?.ended) this.recording = null;
    return this.recording;
  }

  private lookUp(kind: LookUp): Promise<Uint8Array> {
    const last = this.lookUps.get(kind);
    if (last && this.clock.now() - last.at < LOOK_UP_MS) return last.answer;
    const answer = Promise.resolve<unknown>(this.subject[kind]()).then((value) =>
      asJson(this.subject.shown(value)),
    );
    this.lookUps.set(kind, { at: this.clock.now(), answer });
    return answer;
  }
}

function asJson(value: unknown): Uint8Array {
  return Buffer.from(JSON.stringify(value));
}
