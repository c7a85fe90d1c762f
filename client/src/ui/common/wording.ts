// Figures and facts as the page words them.

import type { Verdict } from '@colife/shared/cells/summary.ts';
import { type Box, FULL_SIDE, type Point, readable, type Size } from '@colife/shared/cells/torus.ts';
import type { Listing, Policy } from '@colife/shared/protocol/model.ts';
import { grouped } from '@colife/shared/refusal.ts';
import { NAMED_RULES } from '@colife/shared/rule/rule-names.ts';

export const POLICIES: Record<Policy, string> = {
  vote: 'Players vote',
  anyone: 'Any player',
  host: 'Only the host',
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

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function sizeLabel(size: Size): string {
  return size.map((side) => (side === FULL_SIDE ? '2³²' : grouped(side))).join(' × ');
}

export function boxLabel(box: Box | null): string {
  return box ? sizeLabel([box.width, box.height]) : 'None';
}

export function cellLabel({ x, y }: Point, [width, height]: Size): string {
  return `(${readable(x, width)}, ${readable(y, height)})`;
}

export function ruleName(rule: string): string | undefined {
  return NAMED_RULES.find((named) => named.rule === rule)?.name;
}

/** 0.033, 2.5 and 1,234, up to 99,999; then 123K, 1.2M and so on. */
export function compact(value: number): string {
  if (value < 1) return value.toLocaleString('en-US', { maximumSignificantDigits: 2 });
  if (value < 100_000) return value.toLocaleString('en-US', { maximumFractionDigits: value < 10 ? 1 : 0 });
  return value.toLocaleString('en-US', { notation: 'compact' });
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

/** A whole number as people type it: 1,000 or 1e6 or 2^32. NaN for anything else. */
export function parseWhole(text: string): number {
  const bare = text.replace(/[\s_]|,(?=\d{3}(\D|$))/g, '').replace('−', '-');
  const power = /^(-?)(\d+)\^(\d+)$/.exec(bare);
  const value = power
    ? Number(`${power[1]}1`) * Number(power[2]) ** Number(power[3])
    : Number(bare || Number.NaN);
  return Number.isSafeInteger(value) ? value : Number.NaN;
}

export const DELETION_WARNING =
  'Its universe, past, snapshots and chat go for everyone. This cannot be undone.';
