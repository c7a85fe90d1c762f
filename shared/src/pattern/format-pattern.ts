import { convertCells, PLAIN, scoresOf } from '../cells/states.ts';
import { FULL_SIDE } from '../cells/torus.ts';
import { quoted } from '../quoted.ts';
import { grouped, Refusal } from '../refusal.ts';
import { LIFE_RULE, parseRule } from '../rule/rule.ts';
import { distinctChunks, listed } from './contents.ts';
import type { PatternFormat } from './format-extensions.ts';
import { gridSuffix } from './golly-grid.ts';
import type { Pattern } from './pattern.ts';
import { frameOf, hasStates } from './write/frame.ts';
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
  return WRITERS[format](
    holdsRule(format) ? pattern : { ...pattern, cells: convertCells(listed(pattern.cells), PLAIN) },
  );
}

/** Why the written file would have another future than the pattern, or lack its colours; null if neither. */
export function formatLoss(pattern: Pattern, format: PatternFormat): string | null {
  const { rule, size } = pattern;
  if (!holdsRule(format)) {
    const lost = [
      rule && rule !== LIFE_RULE && `the rule ${rule}`,
      hasStates(pattern) && 'its states',
      gridSuffix(pattern) && `the ${size?.join('x')} ${pattern.wrap === false ? 'plane' : 'torus'}`,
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
  const hasColours = scoresOf(distinctChunks(pattern.cells)).some(Boolean);
  return hasColours ? 'No pattern format holds colours, so the cells are saved without them.' : null;
}

function holdsRule(format: PatternFormat): boolean {
  return format === 'rle' || format === 'macrocell';
}
