import { countInWords } from '@colife/shared/analysis/fate-in-words.ts';
import type { SoupCensus } from '@colife/shared/protocol/chronicle.ts';
import { counted } from '@colife/shared/protocol/wording.ts';
import type { Note } from './chronicle.ts';
import { isKnownRare } from './notes.ts';
import type { RoomFate } from './settling.ts';

const MOST_KINDS = 500;
const KEPT_RECORDS = 5;
/** Before so many soups, every object is new. */
const FIRST_SOUPS = 30;

export function emptyCensus({ rule, size, wrap }: Pick<SoupCensus, 'rule' | 'size' | 'wrap'>): SoupCensus {
  return { rule, size, wrap, soups: 0, objects: [], unlisted: 0, longest: [] };
}

/** The census with one more soup, and what is news about that. */
export function withSoup(
  before: SoupCensus,
  seed: string,
  fate: RoomFate,
): { census: SoupCensus; news: Note[] } {
  const { since: lifespan } = fate;
  const kinds = new Map(before.objects.map((object) => [object.apgcode ?? object.name, object]));
  const news: Pick<Note, 'kind' | 'text'>[] = [];
  for (const object of fate.objects ?? []) {
    const known = kinds.get(object.apgcode ?? object.name);
    kinds.set(
      object.apgcode ?? object.name,
      known ? { ...known, count: known.count + object.count } : { ...object, seed },
    );
    if (!known && news.length < 3 && (isKnownRare(object.name, before.rule) || before.soups >= FIRST_SOUPS))
      news.push({ kind: 'rare', text: `Soup ${seed} left ${countInWords(object)}, new to this room.` });
  }
  if (before.soups > 0 && lifespan > before.longest[0].lifespan)
    news.push({
      kind: 'record',
      text: `Soup ${seed} lived for ${counted(lifespan, 'generation')}, the longest so far.`,
    });
  const objects = [...kinds.values()].sort((a, b) => b.count - a.count);
  const census = {
    ...before,
    soups: before.soups + 1,
    objects: objects.slice(0, MOST_KINDS),
    unlisted: objects.slice(MOST_KINDS).reduce((sum, { count }) => sum + count, before.unlisted),
    longest: [...before.longest, { seed, lifespan }]
      .sort((a, b) => b.lifespan - a.lifespan)
      .slice(0, KEPT_RECORDS),
  };
  return { census, news: news.map((note) => ({ ...note, generation: lifespan, seed })) };
}
