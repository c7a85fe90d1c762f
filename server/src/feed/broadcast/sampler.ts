import type { Clock } from '@colife/shared/clock.ts';
import { type Sample, SEGMENT_MS } from '@colife/shared/protocol/broadcast.ts';
import type { Events } from '@colife/shared/protocol/events.ts';
import type { ChatLine } from '@colife/shared/protocol/model.ts';
import { type News, type Topic, valuesOf, withLine } from '../announcer.ts';
import type { FrameRequest, Held } from '../frame-source.ts';
import type { ChannelSubject } from './subject.ts';
import type { BlockReading } from './watched-blocks.ts';

export interface Sampled {
  sample: Sample;
  /** The same instant for someone who holds nothing, if that was asked for. */
  whole: Sample | null;
  stateNumber: number;
}

/** Looks at a room as one spectator would, and says what has changed since the last look. */
export class Sampler {
  private readonly changed = new Set<Topic>();
  private lines: ChatLine[] = [];
  private held: Held | null = null;
  private sampledAt: number;

  constructor(
    private readonly clock: Clock,
    private readonly subject: ChannelSubject,
  ) {
    this.sampledAt = clock.now();
  }

  hear(news: News): void {
    if (typeof news === 'string') this.changed.add(news);
    else this.lines = withLine(this.lines, news);
  }

  /** One trip to the worker, so that the mirror and every block are of the same state. */
  async take(withWhole: boolean, blocks: BlockReading): Promise<Sampled> {
    const { subject, clock } = this;
    const { running, stride } = subject.playback();
    const playMs = running ? Math.round(Math.min(SEGMENT_MS, clock.now() - this.sampledAt)) : 0;
    this.sampledAt = clock.now();
    const request = (mirror: boolean, held: Held | null): FrameRequest => ({
      mirror,
      held,
      view: null,
    });
    const mirrors = subject.mayMirror() ? [this.held, ...(withWhole ? [null] : [])] : [];
    const own = [request(false, null), ...mirrors.map((held) => request(true, held))];
    const batch = await subject.frames({
      requests: [...own, ...blocks.requests],
      playback: { running, stride, playMs },
    });
    blocks.keep({ ...batch, frames: batch.frames.slice(own.length) });

    const { stateNumber, generation } = batch;
    const [first, mirror = null, wholeMirror = null] = batch.frames.slice(0, own.length);
    const summary = first as Uint8Array;
    this.held = mirror && { stateNumber, generation, mirror: true, view: null };
    return {
      stateNumber,
      sample: { announcements: this.takeNews(withWhole), summary, mirror },
      whole: withWhole ? { announcements: this.everything(), summary, mirror: wholeMirror } : null,
    };
  }

  /** The pulse changes all the time, whether or not that is announced, so it goes once with each segment. */
  private takeNews(withPulse: boolean): Partial<Events> {
    const { changed, lines } = this;
    if (withPulse) changed.add('pulse');
    else changed.delete('pulse');
    const news = { ...valuesOf(this.subject.topics, [...changed]), ...(lines.length > 0 && { chat: lines }) };
    changed.clear();
    this.lines = [];
    return this.subject.shown(news);
  }

  private everything(): Partial<Events> {
    const { subject } = this;
    return subject.shown({ ...valuesOf(subject.topics), chat: subject.recentChat() });
  }
}
