// A small pattern as the fragment of a link, which no server sees: /solo#rle=bo$2bo$3o!
import type { PatternNotes } from '@colife/shared/pattern/pattern.ts';
import { hashNotes } from '@colife/shared/pattern/write/note-lines.ts';

/** Chat programs and forums cut longer links. */
export const LONGEST_LINK = 8000;

/** The author and comments in `notes` stay behind. Its name, place, generation, rule, labels and colours go along. */
export function patternToFragment(rle: string, notes: PatternNotes): string {
  const left = new Set(hashNotes({ ...notes, name: null }).split('\n'));
  const lines = rle.split('\n').filter((line) => !left.has(line));
  const header = lines.findIndex((line) => !line.startsWith('#'));
  const text = [...lines.slice(0, header + 1), lines.slice(header + 1).join('')].join('\n');
  return `#${new URLSearchParams({ rle: text })}`.replaceAll('%24', '$');
}

export function patternInFragment(fragment: string): string | null {
  return new URLSearchParams(fragment.replace(/^#/, '')).get('rle');
}

export function withoutPattern(fragment: string): string {
  const fields = new URLSearchParams(fragment.replace(/^#/, ''));
  fields.delete('rle');
  return fields.size > 0 ? `#${fields}` : '';
}
