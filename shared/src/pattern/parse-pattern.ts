import { quoted } from '../quoted.ts';
import { grouped, Refusal } from '../refusal.ts';
import { RULE_FILE_START, type Rule } from '../rule/rule-facts.ts';
import { withColourLines } from './colour-lines.ts';
import type { Pattern } from './pattern.ts';
import { PATTERN_LIMITS, type PatternLimits } from './pattern-limits.ts';
import { openBundle } from './read/bundle.ts';
import { notPattern } from './read/decode-text.ts';
import type { ReadFormat } from './read/detect.ts';
import { Draft } from './read/draft.ts';
import type { Passage } from './read/lines.ts';
import { readApgcode } from './read/read-apgcode.ts';
import { readLife105, readLife106 } from './read/read-life.ts';
import { readMacrocell } from './read/read-macrocell.ts';
import { readMcell } from './read/read-mcell.ts';
import { readPlaintext } from './read/read-plaintext.ts';
import { readRle } from './read/read-rle.ts';
import { takeRuleTexts } from './read/rule-texts.ts';
import { MOST_PATTERNS, splitPatterns } from './read/split-patterns.ts';
import { commentRuleWarning } from './read/unheeded.ts';
import { followScript } from './read/viewer-script.ts';
import { finderOf, findRule, type RuleFinder } from './rule-files.ts';

const RULE_NAME = /(?:^x\s*=.{0,80}rule\s*=|^#R |^#GOLLY )\s*([^\s:,;]+)/im;
const MOST_RULES = 3;

const READERS: Record<ReadFormat, (passage: Passage, draft: Draft) => void> = {
  rle: readRle,
  plaintext: readPlaintext,
  life105: readLife105,
  life106: readLife106,
  macrocell: readMacrocell,
  mcell: readMcell,
  apgcode: readApgcode,
};

export interface ParseOptions extends Partial<PatternLimits> {
  /** Gives the text of the rule file with this name, or undefined. It is asked when the pattern brings none. */
  ruleFile?: (name: string) => string | undefined;
}

/**
 * Reads RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell or an apgcode, also in gzip or ZIP, telling them apart by
 * content. Throws a `Refusal` that names the cause for anything else, and for a file past the limits.
 */
export function parsePattern(source: string | Uint8Array | ArrayBuffer, options: ParseOptions = {}): Pattern {
  const {
    maxBytes = PATTERN_LIMITS.maxBytes,
    maxInflatedBytes = PATTERN_LIMITS.maxInflatedBytes,
    maxChunks = Number.POSITIVE_INFINITY,
  } = options;
  const { files, ruleFile, warning } = openBundle(source, { maxBytes, maxInflatedBytes, maxChunks });
  const draft = read(files[0].read(), maxChunks, (name) => ruleFile(name) ?? options.ruleFile?.(name));
  draft.warn(warning);
  if (files.length > 1)
    draft.warn(
      `The ZIP archive holds ${grouped(files.length)} patterns, and only ${quoted(files[0].path)} was read.`,
    );
  const pattern = draft.finish();
  if (draft.colourLines.length === 0) return pattern;
  try {
    const cells = withColourLines(pattern, draft.colourLines, (text) => read(text, maxChunks).finish());
    if (cells) return { ...pattern, cells };
  } catch (error) {
    if (!(error instanceof Refusal) || error.code === 'too-large') throw error;
  }
  draft.warn('The colours in its comments do not match the cells, and were left out.');
  return pattern;
}

/** Each pattern of a post or a ZIP archive with its rule file, for `parsePattern`. It refuses what holds none. */
export function patternTexts(
  source: Uint8Array | ArrayBuffer,
  maxBytes: number,
): { path: string; text: string }[] {
  const { files, ruleFile } = openBundle(source, { maxBytes, maxInflatedBytes: maxBytes, maxChunks: 0 });
  const patterns = files.slice(0, MOST_PATTERNS).flatMap(({ path, read }) => {
    const { text, rules } = takeRuleTexts(read());
    return splitPatterns(text).passages.map(({ start, end }) => ({
      path,
      own: text.slice(start, end),
      rules,
    }));
  });
  return patterns.slice(0, MOST_PATTERNS).map(({ path, own, rules }) => {
    const name = RULE_NAME.exec(own)?.[1];
    const rule = name && (finderOf(rules)(name) ?? ruleFile(name));
    return { path, text: rule ? `${own}\n${rule}` : own };
  });
}

function read(whole: string, maxChunks: number, find?: RuleFinder): Draft {
  const { text, rules } = takeRuleTexts(whole);
  if (RULE_FILE_START.test(whole) && text.trim() === '') throw notPattern('a rule file');
  const { format, passages } = splitPatterns(text);
  const [passage] = passages;
  const found = new Map<string, Rule>();
  const draft = new Draft(maxChunks, (name) => {
    // Each line of a file could name another rule, and a rule file can take a second.
    if (found.size === MOST_RULES && !found.has(name))
      throw new Refusal('bad-rule', 'The file names too many rules.');
    if (!found.has(name)) found.set(name, findRule(name, find, rules));
    return found.get(name) as Rule;
  });
  READERS[format](passage, draft);
  followScript(passage, draft);
  if (passages.length > 1) {
    const count = `${passages.length}${passages.length === MOST_PATTERNS ? ' or more' : ''}`;
    draft.warn(`The text holds ${count} patterns, and only the first was read.`);
  }
  draft.warn(commentRuleWarning(draft.pattern));
  return draft;
}
