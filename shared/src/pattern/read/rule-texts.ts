// The rule files that come with a pattern: below its cells, elsewhere in a post, or in a macrocell's comments.
import { Lines, wholeOf } from './lines.ts';

/** Golly would take a bare line of a macrocell file for a node. */
export const RULE_LINE = '#C colife-rule:';

const START = /(?:^[>\s]*|\[code[^\]]{0,40}\]|!\s*)(?=@RULE\s)/i;
const END_OF_BLOCK = /\[\/code\]|^[>\s]*(?:```|~~~)/i;
const PATTERN_START = /^(x\s*=\s*\d+\s*,\s*y\s*=|\[M2\])/i;
const MOST_RULES = 100;

export interface TextAndRules {
  /** With an empty line for each line of a rule, so that a fault names the right one. */
  text: string;
  /** Only those that have transitions. Others hold just colours, for a rule that is known anyway. */
  rules: string[];
}

export function takeRuleTexts(source: string): TextAndRules {
  if (!source.includes('@RULE')) return { text: source, rules: [] };
  const commented = [...source.matchAll(new RegExp(`^${RULE_LINE} ?(.*)`, 'gm'))].map(([, line]) => line);
  const rest = commented.length > 0 ? source.replace(new RegExp(`^${RULE_LINE}.*`, 'gm'), '') : source;
  const rules = commented.length > 0 ? [commented.join('\n')] : [];
  const kept: string[] = [];
  const lines = new Lines(wholeOf(rest));
  let [keptUpTo, hasLine] = [0, lines.next()];
  while (hasLine && rules.length < MOST_RULES) {
    const opener = lines.first === '#' ? null : START.exec(rest.slice(lines.start, lines.end));
    if (!opener) {
      hasLine = lines.next();
      continue;
    }
    const start = lines.start + opener.index + opener[0].length;
    const { rule, end } = readRule(lines, start);
    kept.push(rest.slice(keptUpTo, start), rest.slice(start, end).replace(/[^\r\n]+/g, ''));
    rules.push(rule);
    keptUpTo = end;
    hasLine = lines.start < lines.end;
    lines.start = Math.max(lines.start, end);
  }
  return { text: kept.join('') + rest.slice(keptUpTo), rules: rules.filter(hasTransitions) };
}

export function hasTransitions(rule: string): boolean {
  return /^[ \t]*@(TABLE|TREE)/m.test(rule);
}

/** Leaves `lines` where the rule ends. Above its transitions is free text, which may well quote a pattern. */
function readRule(lines: Lines, start: number): { rule: string; end: number } {
  const { source } = lines;
  const own = [source.slice(start, lines.end)];
  let isPastProse = false;
  /** The `#` lines just read, which belong to a pattern if one follows. */
  let notes: { start: number; line: number } | null = null;
  while (lines.next()) {
    const line = source.slice(lines.start, lines.end);
    if (line.startsWith('@RULE')) return { rule: own.join('\n'), end: lines.start };
    if (isPastProse && PATTERN_START.test(line))
      return { rule: own.slice(0, notes?.line).join('\n'), end: notes?.start ?? lines.start };
    const closer =
      isPastProse && (lines.first !== '#' || /\[\/code\]$/i.test(line)) ? line.search(END_OF_BLOCK) : -1;
    if (closer >= 0) return { rule: [...own, line.slice(0, closer)].join('\n'), end: lines.start + closer };
    isPastProse ||= /^@[A-Z]/.test(line);
    notes = lines.first === '#' ? (notes ?? { start: lines.start, line: own.length }) : null;
    own.push(line);
  }
  return { rule: own.join('\n'), end: source.length };
}
