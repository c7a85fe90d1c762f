import type { HistoryEntry } from '@colife/shared/protocol/model.ts';

/** Both names of someone who has changed theirs, since a reader may know either. */
export function authorName({ author, renamedTo }: HistoryEntry): string {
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
