import { randomBytes } from 'node:crypto';
import { MemoryRefusal, Reservation } from '@colife/shared/algorithms/memory.ts';
import { Alarm, type Clock } from '@colife/shared/clock.ts';
import {
  type BroadcastAddress,
  type BroadcastIndex,
  encodeSegment,
  KEPT_SEGMENTS,
  type Sample,
  SEGMENT_MS,
  SEGMENTS_A_ROUND,
  type SegmentName,
} from '@colife/shared/protocol/broadcast.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import type { MemoryAccount } from '../../memory/account.ts';
import { HeadCount } from './head-count.ts';
import { type Sampled, Sampler } from './sampler.ts';
import type { ChannelSubject } from './subject.ts';
import { WatchedBlocks } from './watched-blocks.ts';

const SAMPLES_A_SEGMENT = 4;
const SAMPLE_MS = SEGMENT_MS / SAMPLES_A_SEGMENT;
/** A segment's last sample is taken this long before it is due, which leaves a busy worker time to answer. */
const LEAD_MS = 250;
/** A cache that has viewers asks for every segment, so this much silence means that there are none. */
const IDLE_MS = 10_000;
/** A request for one of the next segments waits for it. A refusal would be cached, and hide it from everyone. */
const SEGMENTS_AHEAD = 2;
const MOST_WAITING = 1024;
/** What is kept lies in memory as frames, as an answer, and compressed. */
const COPIES = 3;

interface Segment {
  segment: Uint8Array;
  keyframe: Uint8Array;
  /** Of its last sample. */
  stateNumber: number;
}

export function notInBroadcast(): Refusal {
  return new Refusal('not-found', 'The broadcast has nothing at this address. Its index names the present.');
}

/** An unbroken series of segments, from the first viewer until the last has gone. */
export class Recording {
  readonly id: string = randomBytes(6).toString('hex');
  readonly sampler: Sampler;
  readonly headCount = new HeadCount();
  ended = false;

  private readonly blocks: WatchedBlocks;
  private readonly segments = new Map<number, Segment>();
  private endedBy = new Refusal('unavailable', 'The broadcast has stopped. Try again in a moment.');
  private latest = 0;
  /** Of the segment after the latest. */
  private dueAt: number;
  private samples: Sampled[] = [];
  private askedAt: number;
  private readonly waiting: (() => void)[] = [];
  private readonly alarm: Alarm;
  private readonly account: MemoryAccount;
  private readonly memory: Reservation;

  constructor(
    private readonly clock: Clock,
    private readonly subject: ChannelSubject,
  ) {
    this.account = subject.openAccount();
    this.memory = new Reservation(this.account);
    this.sampler = new Sampler(clock, subject);
    this.blocks = new WatchedBlocks(clock, subject, (bytes) =>
      this.memory.growTo(this.memory.bytes + COPIES * bytes),
    );
    this.alarm = new Alarm(clock, () => void this.sample());
    this.askedAt = clock.now();
    // The first segment is a single sample, so that the first viewer does not wait.
    this.dueAt = clock.now() + LEAD_MS;
    subject.began();
    void this.sample();
  }

  async index(): Promise<BroadcastIndex> {
    await this.published(Math.max(1, this.latest));
    const { number: round, share } = this.headCount.current;
    const nextInMs = Math.max(0, Math.round(this.dueAt - this.clock.now()));
    return { recording: this.id, segment: this.latest, nextInMs, round, share };
  }

  async read(address: Extract<BroadcastAddress, SegmentName>, requester: string): Promise<Uint8Array> {
    const segment = await this.published(address.segment);
    if (address.kind !== 'tiles') return segment[address.kind];
    return this.blocks.answer(address.block, address, segment.stateNumber, requester);
  }

  end(): void {
    this.ended = true;
    this.alarm.clear();
    this.segments.clear();
    this.account.close();
    this.wake();
  }

  private async published(number: number): Promise<Segment> {
    while (number > this.latest && !this.ended) {
      if (number > this.latest + SEGMENTS_AHEAD || this.waiting.length >= MOST_WAITING)
        throw new Refusal('too-fast', 'That segment has not been made yet.');
      await new Promise<void>((resolve) => this.waiting.push(resolve));
    }
    if (this.ended) throw this.endedBy;
    const segment = this.segments.get(number);
    if (!segment) throw notInBroadcast();
    this.askedAt = this.clock.now();
    return segment;
  }

  private async sample(): Promise<void> {
    const { clock } = this;
    try {
      const sampled = await this.sampler.take(
        this.samples.length === 0,
        this.blocks.reading(this.latest + 1),
      );
      if (this.ended) return;
      this.samples.push(sampled);
      if (this.samples.length === SAMPLES_A_SEGMENT || clock.now() >= this.dueAt - LEAD_MS) this.publish();
    } catch (error) {
      if (error instanceof MemoryRefusal) this.endedBy = error;
      this.end();
      if (!(error instanceof Refusal)) this.subject.fail(error);
      return;
    }
    // Samples that the worker was too late for are left out.
    const untilLastMs = this.dueAt - LEAD_MS - clock.now();
    const samplesLeft = Math.min(SAMPLES_A_SEGMENT - this.samples.length, Math.ceil(untilLastMs / SAMPLE_MS));
    if (clock.now() - this.askedAt > IDLE_MS && this.waiting.length === 0) this.end();
    else this.alarm.set(untilLastMs - Math.max(0, samplesLeft - 1) * SAMPLE_MS);
  }

  private publish(): void {
    const taken = this.samples.splice(0);
    const name = { recording: this.id, segment: ++this.latest };
    const samples = taken.map(({ sample }) => sample);
    this.segments.set(name.segment, {
      segment: encodeSegment(name, samples),
      keyframe: encodeSegment(name, samples.with(0, taken[0].whole as Sample)),
      stateNumber: taken[taken.length - 1].stateNumber,
    });
    this.segments.delete(name.segment - KEPT_SEGMENTS);
    this.dueAt = Math.max(this.dueAt + SEGMENT_MS, this.clock.now() + LEAD_MS + SAMPLE_MS);
    this.headCount.beginRound(Math.floor(name.segment / SEGMENTS_A_ROUND));
    let { bytes } = this.blocks;
    for (const { segment, keyframe } of this.segments.values()) bytes += segment.length + keyframe.length;
    this.memory.growTo(COPIES * bytes);
    this.memory.set(COPIES * bytes);
    this.wake();
  }

  private wake(): void {
    for (const resolve of this.waiting.splice(0)) resolve();
  }
}
