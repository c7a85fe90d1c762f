import type { Events, TopicValues } from '@colife/shared/protocol/events.ts';
import type { ChatLine } from '@colife/shared/protocol/model.ts';
import type { Audience } from './audience.ts';
import { Pacer } from './pacer.ts';
import type { Viewer } from './viewer.ts';

/** A group this small hears of every change at once. */
const SMALL_GROUP = 16;
/** A larger one hears only the latest value, after a gap that grows with it; so cost is never quadratic. */
const GAP_MS_A_VIEWER = 4;
const LONGEST_GAP_MS = 3000;
const CHAT_LINES_A_GAP = 50;

export type Topic = keyof TopicValues;

/** Where the latest value of each topic comes from. */
export type Topics = { [Name in Topic]: () => Events[Name] };

/** Of all topics, unless some are named. */
export function valuesOf<Name extends Topic = Topic>(
  topics: Topics,
  names = Object.keys(topics) as Name[],
): Pick<TopicValues, Name> {
  return Object.fromEntries(names.map((name) => [name, topics[name]()])) as Pick<TopicValues, Name>;
}

/** A topic that has changed, or a line of chat. */
export type News = Topic | ChatLine;

/** Of the lines that wait to be sent, only the latest are kept. */
export function withLine(lines: ChatLine[], line: ChatLine): ChatLine[] {
  return [...lines.slice(1 - CHAT_LINES_A_GAP), line];
}

class GroupAnnouncer {
  readonly pacer: Pacer;
  private readonly changed = new Set<Topic>();
  private lines: ChatLine[] = [];
  private waiting = false;

  constructor(
    private readonly audience: Audience,
    private readonly viewers: Set<Viewer>,
    private readonly topics: Topics,
  ) {
    this.pacer = new Pacer(audience.clock, () => this.flush());
  }

  add(news: News): void {
    if (this.viewers.size === 0) return;
    if (typeof news === 'string') this.changed.add(news);
    else this.lines = withLine(this.lines, news);
    if (this.viewers.size <= SMALL_GROUP && !this.waiting) {
      for (const send of this.takeNews()) void send();
      return;
    }
    this.waiting = true;
    this.pacer.request(Math.min(LONGEST_GAP_MS, this.viewers.size * GAP_MS_A_VIEWER));
  }

  catchUp(viewer: Viewer): void {
    if (!this.waiting || !this.viewers.has(viewer)) return;
    viewer.peer.send('ballot', this.topics.ballot());
    if (this.changed.has('ruleFile')) viewer.peer.send('ruleFile', this.topics.ruleFile());
    viewer.peer.send('state', this.topics.state());
    if (this.changed.has('round')) viewer.peer.send('round', this.topics.round());
  }

  private async flush(): Promise<void> {
    for (const send of this.takeNews()) await send();
    this.waiting = this.changed.size > 0 || this.lines.length > 0;
  }

  private takeNews(): (() => Promise<void>)[] {
    const { audience, viewers, topics, lines } = this;
    const sends = [...this.changed].map((topic) => () => audience.send([...viewers], topic, topics[topic]()));
    if (lines.length > 0) sends.push(() => audience.send([...viewers], 'chat', lines));
    this.changed.clear();
    this.lines = [];
    return sends;
  }
}

/** Tells everyone what happens in the room, apart from frames and pointers. Players hear first. */
export class Announcer {
  private readonly groups: GroupAnnouncer[];

  constructor(
    audience: Audience,
    readonly topics: Topics,
    private readonly toBroadcast: (news: News) => void,
  ) {
    this.groups = [audience.players, audience.spectators].map(
      (viewers) => new GroupAnnouncer(audience, viewers, topics),
    );
  }

  announce(news: News): void {
    for (const group of this.groups) group.add(news);
    this.toBroadcast(news);
  }

  /** A proposer in a large group must not get its answer before the news of what it did. */
  catchUp(viewer: Viewer): void {
    for (const group of this.groups) group.catchUp(viewer);
  }

  stop(): void {
    for (const group of this.groups) group.pacer.stop();
  }
}
