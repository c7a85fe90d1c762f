import type { View } from '@colife/shared/cells/tile-window.ts';
import type { Clock } from '@colife/shared/clock.ts';
import { groupBy } from '@colife/shared/group-by.ts';
import {
  encodeBlockFrames,
  KEPT_SEGMENTS,
  type SegmentName,
  type TileBlock,
} from '@colife/shared/protocol/broadcast.ts';
import { blockKey, viewOfBlock } from '@colife/shared/protocol/tile-blocks.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { Turns } from '@colife/shared/turns.ts';
import type { FrameBatch, FrameRequest, Held } from '../frame-source.ts';
import type { BroadcastSubject } from './subject.ts';

/** What all blocks may weigh. A block weighs the bytes of its whole frame, within these bounds. */
const MOST_WEIGHT = 4 * 2 ** 20;
const LEAST_WEIGHT = MOST_WEIGHT / 256;
/** Until it has been read, it may be solid. */
const UNREAD_WEIGHT = 128 * 1024;
const IDLE_MS = 6000;
/** After a slow read, samples go without blocks, so that those take at most a fifth of the worker's time. */
const SLOW_READ_MS = 100;
const REST_A_READ_MS = 4;

const NO_TEMPO = { running: false, playMs: 0, stride: 1 };

interface Watched {
  block: TileBlock;
  /** The address that first asked for it. */
  opener: string;
  askedAt: number;
  weight: number;
  held: Held | null;
  /** By segment. */
  frames: Map<number, Uint8Array[]>;
  answers: Map<number, Promise<Uint8Array>>;
}

/** The blocks' part in one sample. */
export interface BlockReading {
  requests: FrameRequest[];
  /** Takes a batch whose frames are those of the requests. */
  keep(batch: FrameBatch): void;
}

/**
 * The tile blocks that someone has lately asked for. They are read along with each sample, since viewers are
 * seconds behind, and the universe cannot be read as it was.
 */
export class WatchedBlocks {
  private readonly watched = new Map<string, Watched>();
  private readonly lateReads = new Turns();
  private restUntil = 0;

  /** `reserve` throws if the server cannot spare so many bytes. */
  constructor(
    private readonly clock: Clock,
    private readonly subject: BroadcastSubject,
    private readonly reserve: (bytes: number) => void,
  ) {}

  get bytes(): number {
    const frames = [...this.watched.values()].flatMap((watched) => [...watched.frames.values()].flat());
    return frames.reduce((sum, { length }) => sum + length, 0);
  }

  /** `stateNumber` is that of the segment's last sample. A block that nobody watched then may have no frames. */
  answer(block: TileBlock, name: SegmentName, stateNumber: number, requester: string): Promise<Uint8Array> {
    const watched = this.watched.get(blockKey(block)) ?? this.open(block, requester);
    watched.askedAt = this.clock.now();
    const answer =
      watched.answers.get(name.segment) ??
      this.framesOf(watched, name.segment, stateNumber).then((frames) => encodeBlockFrames(name, frames));
    watched.answers.set(name.segment, answer);
    return answer;
  }

  reading(segment: number): BlockReading {
    this.tidy(segment);
    const due = this.clock.now() < this.restUntil ? [] : [...this.watched.values()];
    const requests = due.map((watched) =>
      requestFor(this.viewOf(watched.block), watched.frames.has(segment) ? watched.held : null),
    );
    const keep = ({ stateNumber, generation, frames, workMs }: FrameBatch): void => {
      if (due.length > 0 && workMs > SLOW_READ_MS)
        this.restUntil = this.clock.now() + REST_A_READ_MS * workMs;
      for (const [index, watched] of due.entries()) {
        const { held, view } = requests[index];
        if (held?.stateNumber !== stateNumber) this.add(watched, segment, frames[index] as Uint8Array);
        watched.held = { stateNumber, generation, mirror: false, view };
      }
    };
    return { requests, keep };
  }

  /** A universe that has not changed since the segment can still be read for it. */
  private async framesOf(watched: Watched, segment: number, stateNumber: number): Promise<Uint8Array[]> {
    const isUnchanged = (): boolean => this.subject.universe().stateNumber === stateNumber;
    if (!watched.frames.has(segment) && isUnchanged()) {
      await this.lateReads.take(async () => {
        if (!isUnchanged() || this.watched.get(blockKey(watched.block)) !== watched) return;
        const requests = [requestFor(this.viewOf(watched.block), null)];
        const { frames } = await this.subject.frames({ requests, playback: NO_TEMPO });
        this.add(watched, segment, frames[0] as Uint8Array);
      });
    }
    return watched.frames.get(segment) ?? [];
  }

  private add(watched: Watched, segment: number, frame: Uint8Array): void {
    const earlier = watched.frames.get(segment) ?? [];
    watched.frames.set(segment, [...earlier, frame]);
    watched.weight = Math.max(earlier.length > 0 ? watched.weight : LEAST_WEIGHT, frame.length);
  }

  private open(block: TileBlock, opener: string): Watched {
    if (!this.viewOf(block)) throw new Refusal('not-found', 'The universe has no such block of tiles.');
    const own = weightOf([...this.watched.values()].filter((watched) => watched.opener === opener));
    if (!this.makeRoom(UNREAD_WEIGHT, own + UNREAD_WEIGHT))
      throw new Refusal('full', 'The broadcast shows as many places as it can. Try another view.');
    this.reserve(UNREAD_WEIGHT);
    const nothing = { askedAt: 0, held: null, frames: new Map(), answers: new Map() };
    const watched = { block, opener, weight: UNREAD_WEIGHT, ...nothing };
    this.watched.set(blockKey(block), watched);
    return watched;
  }

  /** Drops the latest blocks of the address that has opened the most, as long as that has more than `spared`. */
  private makeRoom(weight: number, spared: number): boolean {
    for (;;) {
      const all = [...this.watched.values()];
      if (weightOf(all) + weight <= MOST_WEIGHT) return true;
      const [most] = [...groupBy(all, ({ opener }) => opener)].sort((a, b) => weightOf(b) - weightOf(a));
      if (weightOf(most) <= spared) return false;
      this.watched.delete(blockKey(most[most.length - 1].block));
    }
  }

  private tidy(segment: number): void {
    for (const [key, { block, askedAt, frames, answers }] of this.watched) {
      if (this.clock.now() - askedAt > IDLE_MS || !this.viewOf(block)) this.watched.delete(key);
      for (const kept of [frames, answers]) {
        for (const number of kept.keys()) if (number < segment - KEPT_SEGMENTS) kept.delete(number);
      }
    }
    this.makeRoom(0, 0);
  }

  private viewOf(block: TileBlock): View | null {
    return viewOfBlock(block, this.subject.universe().size);
  }
}

function requestFor(view: View | null, held: Held | null): FrameRequest {
  return { view, held, mirror: false };
}

function weightOf(blocks: Watched[]): number {
  return blocks.reduce((sum, { weight }) => sum + weight, 0);
}
