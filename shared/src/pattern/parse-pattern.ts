import { Refusal } from '../refusal.ts';
import { withColourLines } from './colour-lines.ts';
import type { Pattern } from './pattern.ts';
import { PATTERN_LIMITS, type PatternLimits } from './pattern-limits.ts';
import { decodeText } from './read/decode-text.ts';
import type { ReadFormat } from './read/detect.ts';
import { Draft } from './read/draft.ts';
import type { Passage } from './read/lines.ts';
import { readApgcode } from './read/read-apgcode.ts';
import { readLife105, readLife106 } from './read/read-life.ts';
import { readMacrocell } from './read/read-macrocell.ts';
import { readMcell } from './read/read-mcell.ts';
import { readPlaintext } from './read/read-plaintext.ts';
import { readRle } from './read/read-rle.ts';
import { MOST_PATTERNS, splitPatterns } from './read/split-patterns.ts';
import { commentRuleWarning, refuseInlineRule } from './read/unheeded.ts';
import { followScript } from './read/viewer-script.ts';

const READERS: Record<ReadFormat, (passage: Passage, draft: Draft) => void> = {
  rle: readRle,
  plaintext: readPlaintext,
  life105: readLife105,
  life106: readLife106,
  macrocell: readMacrocell,
  mcell: readMcell,
  apgcode: readApgcode,
};

/**
 * Reads RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell or an apgcode, gzipped or not, telling them apart by
 * content. Throws a `Refusal` that names the cause for anything else, and for a file past the limits.
 */
export function parsePattern(
  source: string | Uint8Array | ArrayBuffer,
  limits: Partial<PatternLimits> = {},
): Pattern {
  const {
    maxBytes = PATTERN_LIMITS.maxBytes,
    maxInflatedBytes = PATTERN_LIMITS.maxInflatedBytes,
    maxChunks = Number.POSITIVE_INFINITY,
  } = limits;
  const draft = read(decodeText(source, { maxBytes, maxInflatedBytes, maxChunks }), maxChunks);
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

/** The text of each pattern in a post, for `parsePattern`. It refuses what holds none. */
export function patternTexts(source: Uint8Array | ArrayBuffer, maxBytes: number): string[] {
  const text = decodeText(source, { maxBytes, maxInflatedBytes: maxBytes, maxChunks: 0 });
  return splitPatterns(text).passages.map(({ start, end }) => {
    const own = text.slice(start, end);
    refuseInlineRule(text, /rule\s*=\s*([^\s:,;]+)/i.exec(own)?.[1] ?? null);
    return own;
  });
}

function read(text: string, maxChunks: number): Draft {
  const { format, passages } = splitPatterns(text);
  const [passage] = passages;
  const draft = new Draft(maxChunks);
  READERS[format](passage, draft);
  refuseInlineRule(text, draft.ruleText);
  followScript(passage, draft);
  if (passages.length > 1) {
    const count = `${passages.length}${passages.length === MOST_PATTERNS ? ' or more' : ''}`;
    draft.warn(`The text holds ${count} patterns, and only the first was read.`);
  }
  draft.warn(commentRuleWarning(draft.pattern));
  return draft;
}
