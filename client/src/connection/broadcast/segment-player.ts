import { Alarm, type Clock } from '@colife/shared/clock.ts';
import {
  type BroadcastIndex,
  decodeSegment,
  KEPT_SEGMENTS,
  type Sample,
  SEGMENT_MS,
  SEGMENTS_A_ROUND,
  type SegmentName,
  TICKET_RANKS,
  TICKETS_A_RANK,
} from '@colife/shared/protocol/broadcast.ts';
import { type Fault, Refusal, toFault } from '@colife/shared/refusal.ts';
import { BroadcastReader, type FetchBroadcast } from './broadcast-reader.ts';

/** A segment starts to play this long after it is asked for: longer where answers are slow. */
const LEAST_BUFFER_MS = 300;
const MOST_BUFFER_MS = 1500;
const BUFFER_DECAY = 0.9;
/** Each viewer asks for a segment up to this long after it is made, which spreads a crowd's requests. */
const SPREAD_MS = 1000;
/** A request that takes this long was held by the server until its segment was made. */
const HELD_MS = SEGMENT_MS / 2;
/** The timetable follows the index only when it is surely wrong, which keeps the picture even. */
const MOST_LATE_MS = 1500;
const MOST_EARLY_MS = 2500;
const RETRY_MS = 400;
const MOST_FAILURES = 4;
const SILENT_AFTER_MS = 3 * SEGMENT_MS;

const UNREADABLE: Fault = { code: 'offline', message: 'The broadcast could not be read.' };

export interface Segment extends SegmentName {
  samples: Sample[];
}

export interface SegmentListener {
  /** It has come, and will play soon. */
  fetched(segment: Segment): void;
  play(sample: Sample, segment: Segment): void;
  silent(isSilent: boolean): void;
  lost(fault: Fault): void;
}

/**
 * Fetches each segment when it is due, and plays its samples evenly over time. A cache may serve an index of any
 * age, so the timetable that it gives is checked: segments are fetched without a pause until one has to be waited for.
 */
export class SegmentPlayer {
  private reader: BroadcastReader | null = null;
  private recording = '';
  /** The last segment that came. */
  private fetched = 0;
  /** When segment 0 was due, by this device's clock. */
  private origin = 0;
  private isCatchingUp = true;
  private readonly spreadMs: number;
  private bufferMs = LEAST_BUFFER_MS;
  private countedRound = -1;
  /** Each is played at `offset` after the origin. */
  private queue: { offset: number; sample: Sample; segment: Segment }[] = [];
  private readonly playAlarm: Alarm;
  private readonly silenceAlarm: Alarm;

  constructor(
    private readonly fetch: FetchBroadcast,
    private readonly clock: Clock,
    private readonly random: () => number,
    private readonly listener: SegmentListener,
  ) {
    this.spreadMs = SPREAD_MS * random();
    this.playAlarm = new Alarm(clock, () => this.play());
    this.silenceAlarm = new Alarm(clock, () => listener.silent(true));
  }

  /** Starts at a keyframe, also if it is playing. */
  start(): void {
    this.stop();
    this.reader = new BroadcastReader(this.fetch, this.clock);
    void this.follow(this.reader);
  }

  stop(): void {
    this.reader?.close();
    this.queue = [];
    this.playAlarm.clear();
    this.silenceAlarm.clear();
  }

  private async follow(reader: BroadcastReader): Promise<void> {
    let [needsKeyframe, next, indexDue, failures] = [true, 0, 0, 0];
    while (!reader.closed) {
      let readsIndex = failures > 0 || next >= indexDue;
      try {
        if (readsIndex) {
          const index = await reader.json<BroadcastIndex>({ kind: 'index' });
          needsKeyframe ||= index.recording !== this.recording || index.segment - next >= KEPT_SEGMENTS - 1;
          this.heed(index, reader);
          if (needsKeyframe) next = Math.max(index.segment, this.fetched);
          indexDue = next + SEGMENTS_A_ROUND;
          readsIndex = false;
        }
        if (!needsKeyframe && !this.isCatchingUp) await reader.wait(this.dueAt(next) - this.clock.now());
        await this.fetchSegment(reader, next, needsKeyframe);
        [needsKeyframe, next, failures] = [false, next + 1, 0];
      } catch (error) {
        if (reader.closed) return;
        const fault = error instanceof Refusal ? toFault(error) : UNREADABLE;
        // Only the index can say that the room is gone. A segment may just be of an earlier recording.
        const isVerdict = readsIndex && (this.recording === '' || /^(not-found|deleted)$/.test(fault.code));
        if (isVerdict || ++failures > MOST_FAILURES) {
          this.stop();
          this.listener.lost(isVerdict ? fault : UNREADABLE);
        } else await reader.wait(RETRY_MS * failures * (0.5 + this.random()));
      }
    }
  }

  private heed(
    { recording, segment, nextInMs, round, share }: BroadcastIndex,
    reader: BroadcastReader,
  ): void {
    const origin = this.clock.now() + nextInMs - (segment + 1) * SEGMENT_MS;
    if (!Number.isFinite(origin)) throw new Error('That is no index.');
    if (recording !== this.recording)
      [this.recording, this.origin, this.fetched, this.countedRound] = [recording, origin, 0, -1];
    const lateMs = this.origin - origin;
    // An old index also makes this viewer seem early. It is so only if its segments keep it waiting.
    const isEarly = lateMs < -MOST_EARLY_MS && this.bufferMs === MOST_BUFFER_MS;
    if (lateMs > MOST_LATE_MS || isEarly) [this.origin, this.isCatchingUp] = [origin, true];

    if (round <= this.countedRound) return;
    this.countedRound = round;
    if (this.random() >= share) return;
    reader.bytes({ kind: 'count', recording, round, ticket: drawTicket(this.random) }).catch(() => {});
  }

  private async fetchSegment(reader: BroadcastReader, number: number, isKeyframe: boolean): Promise<void> {
    const name = { recording: this.recording, segment: number };
    const askedAt = this.clock.now();
    const samples = decodeSegment(
      name,
      await reader.bytes({ kind: isKeyframe ? 'keyframe' : 'segment', ...name }),
    );
    const segment = { ...name, samples };
    const tookMs = this.clock.now() - askedAt;
    const neededMs = isKeyframe || this.isCatchingUp ? 0 : Math.min(MOST_BUFFER_MS, tookMs);
    this.bufferMs = Math.max(LEAST_BUFFER_MS, neededMs, this.bufferMs * BUFFER_DECAY);
    this.isCatchingUp = isKeyframe || (this.isCatchingUp && tookMs < HELD_MS);
    // A segment cannot come before it is made.
    this.origin = Math.min(this.origin, this.clock.now() + this.spreadMs - number * SEGMENT_MS);
    this.fetched = number;
    if (isKeyframe) this.queue = [];
    for (const [index, sample] of samples.entries()) {
      const offset = (number + index / samples.length) * SEGMENT_MS + this.bufferMs;
      this.queue.push({ offset: isKeyframe && index === 0 ? 0 : offset, sample, segment });
    }
    this.silenceAlarm.set(SILENT_AFTER_MS);
    this.playAlarm.set(0);
    this.listener.silent(false);
    this.listener.fetched(segment);
  }

  private play(): void {
    while (this.queue.length > 0 && this.origin + this.queue[0].offset <= this.clock.now()) {
      const [{ sample, segment }] = this.queue.splice(0, 1);
      this.listener.play(sample, segment);
    }
    if (this.queue.length > 0) this.playAlarm.set(this.origin + this.queue[0].offset - this.clock.now());
  }

  private dueAt(segment: number): number {
    return this.origin + segment * SEGMENT_MS;
  }
}

/** For the head count. */
export function drawTicket(random: () => number): number {
  const rank = Math.min(TICKET_RANKS - 1, Math.floor(-Math.log2(1 - random())));
  return rank * TICKETS_A_RANK + Math.floor(random() * TICKETS_A_RANK);
}
