import { convertCells, PLAIN } from '../cells/states.ts';
import { FULL_SIDE } from '../cells/torus.ts';
import { quoted } from '../quoted.ts';
import { grouped, Refusal } from '../refusal.ts';
import { LIFE_RULE, parseRule } from '../rule/rule.ts';
import { joinRule, ruleTitle } from '../rule/rule-facts.ts';
import { colourLines, hasColours } from './colour-lines.ts';
import { listed } from './contents.ts';
import type { PatternFormat } from './format-extensions.ts';
import { gridSuffix } from './golly-grid.ts';
import type { Pattern } from './pattern.ts';
import { takeLabels } from './read/label-comments.ts';
import { frameOf, hasStates } from './write/frame.ts';
import { checkWrittenLength } from './write/text-buffer.ts';
import { writeLife106 } from './write/write-life106.ts';
import { writeMacrocell } from './write/write-macrocell.ts';
import { writePlaintext } from './write/write-plaintext.ts';
import { writeRle } from './write/write-rle.ts';

export type { PatternFormat } from './format-extensions.ts';

const WRITERS: Record<PatternFormat, (pattern: Pattern) => string> = {
  rle: writeRle,
  plaintext: writePlaintext,
  life106: writeLife106,
  macrocell: writeMacrocell,
};

const GOLLY_MAX_SIDE = 2_000_000_000;

/** The text of a pattern file. Throws a `Refusal` if the pattern is too large for the format. */
export function formatPattern(pattern: Pattern, format: PatternFormat = 'rle'): string {
  if (!Object.hasOwn(WRITERS, format)) {
    const known = Object.keys(WRITERS).join(', ');
    throw new Refusal('bad-request', `Unknown format ${quoted(String(format))}. The formats are ${known}.`);
  }
  const write = WRITERS[format];
  if (!holdsRule(format)) {
    const { comments } = takeLabels(pattern);
    return write({ ...pattern, comments, cells: convertCells(listed(pattern.cells), PLAIN) });
  }
  const [body, colours] = [write(pattern), colourLines(pattern, write)];
  checkWrittenLength(body.length + colours.length);
  return body + colours;
}

/** Why the written file would have another future than the pattern, or lack a part of it; null if neither. */
export function formatLoss(pattern: Pattern, format: PatternFormat): string | null {
  const { size } = pattern;
  const rule = joinRule(pattern);
  if (!holdsRule(format)) {
    const lost = [
      rule && rule !== LIFE_RULE && `the rule ${ruleTitle(rule)}`,
      hasStates(pattern) && 'its states',
      gridSuffix(pattern) && `the ${size?.join('x')} ${pattern.wrap === false ? 'plane' : 'torus'}`,
      hasColours(pattern.cells) && 'its colours',
      (pattern.labels?.length || takeLabels(pattern).labels.length > 0) && 'its labels',
    ].filter(Boolean);
    const name = format === 'plaintext' ? 'Plaintext' : 'Life 1.06';
    if (lost.length > 0) return `${name} cannot hold ${lost.join(' or ')}; RLE and macrocell can.`;
  }
  if (format === 'macrocell' && rule && parseRule(rule).background === 'alternating') {
    return 'Golly runs this B0 rule only in QuickLife, which opens RLE but not macrocell.';
  }
  if (size?.some((side) => side > GOLLY_MAX_SIDE && side < FULL_SIDE)) {
    return `Golly will cut the torus down to sides of ${grouped(GOLLY_MAX_SIDE)}.`;
  }
  if (format === 'rle' || format === 'life106') {
    const { x, y, width, height } = frameOf(pattern).box;
    if (Math.max(x + width, y + height) > FULL_SIDE / 2) {
      return 'Golly will split the pattern where it crosses coordinate 2^31; macrocell keeps it whole.';
    }
  }
  return null;
}

function holdsRule(format: PatternFormat): boolean {
  return format === 'rle' || format === 'macrocell';
}
