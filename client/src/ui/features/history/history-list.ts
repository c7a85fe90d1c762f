import type { Box } from '@colife/shared/cells/torus.ts';
import type { HistoryEntry, HistoryQuery } from '@colife/shared/protocol/model.ts';
import { batch, signal } from '@preact/signals';
import { problem } from '../../../tools/notify.ts';

export const PAGE_EDITS = 200;
/** News waits this long after the pointer's last move, so that no line slips away under a click. */
const STILL_MS = 1200;
/** Dragging out a selection changes the filter with every cell. */
const FILTER_MS = 150;

export interface HistoryFilter {
  playerId?: string;
  box?: Box;
}

/** One page of a room's history, and the edits chosen on it. It costs the same however long the history is. */
export class HistoryList {
  /** Newest first. Null until the first answer. */
  readonly entries = signal<HistoryEntry[] | null>(null);
  readonly hasOlder = signal(false);
  /** The `before` of each page that was turned to. */
  readonly turned = signal<number[]>([]);
  readonly chosen = signal<ReadonlySet<number>>(new Set());
  /** By id, the authors met on any page so far. */
  readonly authors = signal<Record<string, string>>({});
  readonly failure = signal('');

  private filter: HistoryFilter = {};
  private requests = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private stillUntil = 0;

  constructor(private readonly ask: (query: HistoryQuery) => Promise<HistoryEntry[]>) {}

  /** Goes to the newest edits that match. */
  show(filter: HistoryFilter): void {
    this.filter = filter;
    this.turned.value = [];
    this.chosen.value = new Set();
    this.requests++;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.load(), filter.box ? FILTER_MS : 0);
  }

  turn(way: 'newest' | 'newer' | 'older'): Promise<void> {
    const [turned, oldest] = [this.turned.value, this.entries.value?.at(-1)];
    if (way !== 'older') this.turned.value = way === 'newer' ? turned.slice(0, -1) : [];
    else if (oldest && oldest.id !== turned.at(-1)) this.turned.value = [...turned, oldest.id];
    this.chosen.value = new Set();
    return this.load();
  }

  choose(edits: HistoryEntry[], isChosen: boolean): void {
    const chosen = new Set(this.chosen.value);
    for (const { id } of edits) isChosen ? chosen.add(id) : chosen.delete(id);
    this.chosen.value = chosen;
    if (chosen.size === 0) this.changed();
  }

  holdStill(): void {
    this.stillUntil = Date.now() + STILL_MS;
  }

  /** The room's history is not as it was. */
  changed(): void {
    const loadWhenStill = (): void => {
      const waitMs = this.stillUntil - Date.now();
      if (waitMs > 0) this.timer = setTimeout(loadWhenStill, waitMs);
      else void this.load();
    };
    this.timer ??= setTimeout(loadWhenStill);
  }

  async load(): Promise<void> {
    this.dispose();
    const request = this.requests;
    // Newer edits must not push chosen ones off the page.
    const top = this.chosen.value.size > 0 ? this.entries.value?.[0] : undefined;
    const before = top ? top.id + 1 : this.turned.value.at(-1);
    try {
      const found = await this.ask({ ...this.filter, before, limit: PAGE_EDITS + 1 });
      if (request === this.requests) batch(() => this.take(found));
    } catch (error) {
      if (request === this.requests) this.failure.value = problem(error).text;
    }
  }

  /** Drops what is planned or on its way. */
  dispose(): void {
    this.requests++;
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private take(found: HistoryEntry[]): void {
    const entries = found.slice(0, PAGE_EDITS);
    this.entries.value = entries;
    this.hasOlder.value = found.length > PAGE_EDITS;
    this.failure.value = '';
    this.chosen.value = new Set(entries.map(({ id }) => id).filter((id) => this.chosen.value.has(id)));
    const authors = entries.flatMap((entry) => (entry.author ? [[entry.author.id, authorName(entry)]] : []));
    this.authors.value = { ...this.authors.value, ...Object.fromEntries(authors) };
  }
}

/** Both names of someone who has changed theirs, since a reader may know either. */
function authorName({ author, renamedTo }: HistoryEntry): string {
  if (!author) return 'Unknown';
  return renamedTo ? `${renamedTo} (was ${author.name})` : author.name;
}

/** By id. A name that several people have gets the start of each one's id, which stays the same. */
export function toldApart(names: Record<string, string>): Record<string, string> {
  const holders = new Map<string, number>();
  for (const name of Object.values(names)) holders.set(name, (holders.get(name) ?? 0) + 1);
  return Object.fromEntries(
    Object.entries(names).map(([id, name]) => [
      id,
      holders.get(name) === 1 ? name : `${name} #${id.slice(0, 4)}`,
    ]),
  );
}
