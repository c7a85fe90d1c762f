// All that the palette can find, and how it is found.
import { CLASSICS } from '@colife/shared/pattern/classics.ts';
import { searchPatterns } from '@colife/shared/pattern/search.ts';
import { parseRule } from '@colife/shared/rule/rule.ts';
import { NAMED_RULES } from '@colife/shared/rule/rule-names.ts';
import { BookOpen, Shapes } from 'lucide-preact';
import { hasCode } from '../../../tools/notify.ts';
import type { Command } from '../../board/command.ts';
import type { NamedPiece } from '../../board/own-pieces.ts';
import { proposeRule } from '../../board/propose-rule.ts';
import { GALLERY } from '../../common/rules/gallery.ts';
import { type FolderFile, fetchFolderFile } from '../../features/patterns/folder-file.tsx';
import { classicFile, pick } from '../../features/patterns/pick.ts';
import { OTHER_WORDS } from './other-words.ts';
import { UNKEYED } from './unkeyed.ts';

export interface Entry {
  command: Command;
  group: string;
  /** What else people call it. */
  aliases: readonly string[];
  /** It is searched, and not shown. */
  kind?: string;
  description?: string;
}

/** Words of a question that say nothing of what is wanted. */
const FILLER = /\b(a|an|the|my|it|i|do|how|to|can|make|want|please)\b/gi;

export function commandEntries(groups: Record<string, Command[]>): Entry[] {
  return Object.keys({ ...groups, ...UNKEYED }).flatMap((group) =>
    [...(groups[group] ?? []), ...(UNKEYED[group] ?? [])].map((command) => ({
      command,
      group,
      aliases: [command.term ?? [], OTHER_WORDS.get(command)?.split(', ') ?? []].flat(),
    })),
  );
}

export function patternEntries(kept: NamedPiece[], files: FolderFile[]): Entry[] {
  const entry = (label: string, file: () => File | Promise<File>, rest: Partial<Entry>): Entry => ({
    command: { label, icon: Shapes, needs: 'picking', run: async (model) => pick(model, await file()) },
    group: 'Pattern',
    aliases: [],
    ...rest,
  });
  return [
    ...kept.map(({ name, rle }) => entry(name, () => new File([rle], name), { description: 'A kept piece' })),
    ...CLASSICS.map((classic) => {
      const { name, aliases, category, description } = classic;
      return entry(name, () => classicFile(classic), { aliases, kind: category, description });
    }),
    ...files.map((file) => entry(file.name, () => fetchFolderFile(file), { description: file.path })),
  ];
}

export function ruleEntries(): Entry[] {
  const lines = new Map(Object.values(GALLERY).flatMap((rules) => rules.map(([name, line]) => [name, line])));
  const names = new Set([...lines.keys(), ...NAMED_RULES.map(({ name }) => name)]);
  return [...names].map((name) => {
    const named = NAMED_RULES.find((each) => each.name === name);
    const aliases = named ? [named.rule, ...(named.aliases ?? [])] : [];
    return { ...ruleEntry(name, name), aliases, description: lines.get(name) ?? named?.rule };
  });
}

/** A rule that is spelt out, such as B36/S125, needs no name. */
export function typedRule(query: string): Entry[] {
  if (!/\d/.test(query)) return [];
  try {
    return [ruleEntry(`Change the rule to ${parseRule(query).name}`, query)];
  } catch (error) {
    if (hasCode(error, 'bad-rule')) return [];
    throw error;
  }
}

function ruleEntry(label: string, rule: string): Entry {
  const command: Command = {
    label,
    icon: BookOpen,
    needs: 'replacing',
    run: (model) => proposeRule(model, rule),
  };
  return { command, group: 'Rule', aliases: [] };
}

/** The best first. Where nothing has all of the words, whatever has one of them. */
export function search(entries: Entry[], query: string): Entry[] {
  const matching = (words: string): Entry[] =>
    searchPatterns(entries, words, ({ command, group, aliases, kind = '', description }) => ({
      name: command.label,
      aliases,
      category: `${group} ${kind}`,
      description,
    }));
  const byKey = entries.filter(({ command }) => command.keys?.includes(query.trim()));
  // A sign alone, such as +, can only be a key.
  if (!/[\p{L}\p{N}]/u.test(query)) return byKey;
  const words = query.replace(FILLER, '').split(' ').filter(Boolean);
  const tries = [
    [query],
    words.length > 0 ? [words.join(' ')] : [],
    words.filter(({ length }) => length > 3),
  ];
  for (const phrases of tries) {
    const found = new Set([...phrases.flatMap(matching), ...byKey]);
    if (found.size > 0) return [...found];
  }
  return [];
}
