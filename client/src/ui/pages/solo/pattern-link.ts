// A small pattern as the fragment of a link, which no server sees: /solo#rle=bo$2bo$3o!

/** Chat programs and forums cut longer links. */
export const LONGEST_LINK = 8000;

/** A file's comments stay behind. Its name, place, generation and rule go along. */
export function patternToFragment(rle: string): string {
  const lines = rle.split('\n').filter((line) => !line.startsWith('#') || /^#(N|CXRLE) /.test(line));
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
