import type { Size } from '../../cells/torus.ts';
import { quoted } from '../../quoted.ts';
import type { Lines } from './lines.ts';

const SIZES = /^x\s*=\s*(-?\d+)[\s,;]*y\s*=\s*(-?\d+)[\s,;]*/i;
const RULE_KEY = /^rules?\s*[=:]\s*/i;
/** Other programs add such keys as `h = -5` and `fps = 20`. Golly skips them too. */
const OTHER_KEY = /^(?![xy]\b)[a-z]+\s*=\s*[^\s,;]*[\s,;]*/i;
/** A rule may have spaces and a comma, so it ends at the next key, at a comment, or with the line. */
const RULE = /^(.*?)(?:[\s,;]{1,9}(?=[a-z]{1,20}\s?=|#)|$)/i;
const RULE_BEFORE_BODY = /^(\S*)\s*/;
const BODY_OR_COMMENT = /^#|^[\d\s.$bopxyzA-X]*(!|$)/;
const MAX_KEYS = 20;

export interface RleHeader {
  /** What the header claims; often wrong. */
  frame: Size;
  rule: { text: string; line: number } | null;
}

export function startsWithHeader(lines: Lines): boolean {
  return SIZES.test(lines.text());
}

/**
 * Reads the header that the current line starts with, and leaves `lines` just after it. A mail program may have
 * wrapped it over two lines, and a chat may have joined the body to it.
 */
export function readRleHeader(lines: Lines): RleHeader {
  const line = lines.number;
  const sizes = lines.take(SIZES);
  if (!sizes) {
    throw lines.refusal(`The header ${quoted(lines.text())} should read like "x = 3, y = 3, rule = B3/S23".`);
  }
  const header: RleHeader = { frame: [Number(sizes[1]), Number(sizes[2])], rule: null };
  for (let keys = 0; keys < MAX_KEYS && (lines.first !== '' || lines.nextFilled()); keys++) {
    if (lines.take(RULE_KEY)) header.rule = readRule(lines);
    else if (!lines.take(OTHER_KEY)) break;
  }
  const rest = lines.text();
  if (lines.number === line && !/^$|^#|[$!]/.test(rest) && !startsWithHeader(lines)) {
    throw lines.refusal(`The header has ${quoted(rest)} where "rule =" belongs.`);
  }
  return header;
}

function readRule(lines: Lines): RleHeader['rule'] {
  if (lines.first === '' && (!lines.nextFilled() || BODY_OR_COMMENT.test(lines.text()))) return null;
  const text = lines.take(/[$!]/.test(lines.text()) ? RULE_BEFORE_BODY : RULE)?.[1];
  return text ? { text, line: lines.number } : null;
}
