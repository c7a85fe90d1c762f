// Figures and facts as the page words them.

import type { Verdict } from '@colife/shared/cells/summary.ts';
import { type Box, FULL_SIDE, type Point, readable, type Size } from '@colife/shared/cells/torus.ts';
import type { Listing, Policy, Task } from '@colife/shared/protocol/model.ts';
import type { Role } from '@colife/shared/protocol/people.ts';
import { counted } from '@colife/shared/protocol/wording.ts';
import { grouped } from '@colife/shared/refusal.ts';
import { ruleTitle } from '@colife/shared/rule/rule-facts.ts';
import { NAMED_RULES } from '@colife/shared/rule/rule-names.ts';

export const POLICIES: Record<Policy, string> = {
  vote: 'Players vote',
  anyone: 'Any player',
  host: 'Only the host',
};

export const ROLE_NAMES: Record<Role, string> = {
  moderator: 'Moderator',
  builder: 'Builder',
  guest: 'Guest',
  muted: 'Muted',
};

export const LISTINGS: Record<Listing, string> = {
  unlisted: 'Unlisted',
  watch: 'Watch only',
  open: 'Open to all',
};

export const LISTING_EFFECTS: Record<Listing, string> = {
  unlisted: 'Unlisted: only people who have a link can come in.',
  watch: 'Watch only: anyone can watch from the lobby. Playing takes the player link.',
  open: 'Open to all: anyone can come in from the lobby, and play.',
};

export { counted };

export function sizeLabel(size: Size): string {
  return size.map((side) => (side === FULL_SIDE ? '2³²' : grouped(side))).join(' × ');
}

export function boxLabel(box: Box | null): string {
  return box ? sizeLabel([box.width, box.height]) : 'None';
}

export function cellLabel({ x, y }: Point, [width, height]: Size): string {
  return `(${readable(x, width)}, ${readable(y, height)})`;
}

export function ruleName(rule: string): string {
  return NAMED_RULES.find((named) => named.rule === rule)?.name ?? ruleTitle(rule);
}

/** Its name, and its spelling if that says more. */
export function ruleNames(rule: string): string[] {
  return [...new Set([ruleName(rule), ruleTitle(rule)])];
}

/** 0.033, 2.5 and 1,234, up to 99,999; then 123K, 1.2M and so on, and from 1e15 like that. */
export function compact(value: number): string {
  if (value < 1) return value.toLocaleString('en-US', { maximumSignificantDigits: 2 });
  if (value < 100_000) return value.toLocaleString('en-US', { maximumFractionDigits: value < 10 ? 1 : 0 });
  return abbreviated(value, value < 1e15 ? undefined : 1);
}

/** 1.07B or 9.01e15, with so many digits. */
export function abbreviated(value: number, maximumSignificantDigits?: number): string {
  const notation = value < 1e15 ? 'compact' : 'scientific';
  return value.toLocaleString('en-US', { notation, maximumSignificantDigits }).replace('E', 'e');
}

const UNITS: [name: string, seconds: number][] = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
];

/** How a long task is getting on: "2.5M generations a second, 3 minutes left". */
export function paceLabel({ generationsPerSecond, remainingMs }: Task): string {
  const rate = generationsPerSecond && `${compact(generationsPerSecond)} generations a second`;
  return [rate, remainingMs !== undefined && timeLeftLabel(remainingMs)].filter(Boolean).join(', ');
}

function timeLeftLabel(ms: number): string {
  const [unit, seconds] = UNITS.find(([, each]) => ms >= 2000 * each) ?? ['second', 1];
  return `${counted(Math.max(1, Math.round(ms / 1000 / seconds)), unit)} left`;
}

export function durationLabel(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  const [hours, days] = [Math.floor(seconds / 3600) % 24, Math.floor(seconds / 86_400)];
  const twoDigits = (value: number): string => String(value % 60).padStart(2, '0');
  const clock = `${hours}:${twoDigits(Math.floor(seconds / 60))}:${twoDigits(seconds)}`;
  return days > 0 ? `${counted(days, 'day')}, ${clock}` : clock;
}

// Making a format costs far more than using one, and lists have hundreds of times.
const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
const DATE_AND_CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: 'short', dateStyle: 'medium' });

export function timeLabel(time: number): string {
  const today = new Date(time).toDateString() === new Date().toDateString();
  return (today ? CLOCK : DATE_AND_CLOCK).format(time);
}

export function verdictLabel({ kind, since, period }: Verdict): string {
  const what = { extinct: 'Extinct', still: 'Still', periodic: `Period ${grouped(period)}` }[kind];
  return `${what} since generation ${grouped(since)}`;
}

/**
 * A whole number as people type it: 1,000 or 1.000 or 1e6 or 2^32 or 2^53-1. Infinite for one that is too large to
 * be exact, and NaN for anything else.
 */
export function parseWhole(text: string): number {
  const bare = text.replace(/[\s_'’]|,(?=\d{3}(\D|$))/g, '').replace(/−/g, '-');
  const [, sign, base, exponent, rest = 0] = /^(-?)(\d+)(?:\^|\*\*)(\d{1,3})([+-]\d+)?$/.exec(bare) ?? [];
  const value = base
    ? Number(BigInt(`${sign}1`) * BigInt(base) ** BigInt(exponent) + BigInt(rest))
    : Number(/^-?[1-9]\d{0,2}(\.\d{3})+$/.test(bare) ? bare.replace(/\./g, '') : bare || Number.NaN);
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER) return value * Number.POSITIVE_INFINITY;
  return Number.isInteger(value) ? value : Number.NaN;
}

export const DELETION_WARNING =
  'Its universe, past, snapshots and chat go for everyone. This cannot be undone.';
