// What is worth telling of a run, in words.
import { countInWords } from '@colife/shared/analysis/fate-in-words.ts';
import type { Verdict } from '@colife/shared/cells/summary.ts';
import { oneLine } from '@colife/shared/protocol/fields.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type { PopulationGraph } from '@colife/shared/protocol/model.ts';
import { counted } from '@colife/shared/protocol/wording.ts';
import { grouped } from '@colife/shared/refusal.ts';
import { LIFE_RULE } from '@colife/shared/rule/rule.ts';
import type { Note } from './chronicle.ts';
import { type RoomFate, settledOf } from './settling.ts';

/** A soup of Life leaves each of these at least about once in a hundred. */
const COMMON = new Set([
  ...['Block', 'Blinker', 'Beehive', 'Glider', 'Loaf', 'Boat', 'Ship', 'Tub', 'Pond', 'Long boat', 'Toad'],
  ...['Ship-tie', 'Beacon', 'Barge', 'Half-bakery', 'Mango', 'Unsettled'],
]);
/** What is there sooner than this was put there. */
const LEAST_LIFESPAN = 50;
const MOST_RARE = 3;
/** The population has peaked once it has fallen to this share. */
const FALLEN = 0.9;

export function loadNote(name: string | null, generation: number, population: number): Note {
  const what = oneLine(name?.slice(0, LIMITS.nameLength) ?? '') || 'a pattern';
  const text =
    population === 0 ? 'The universe was cleared.' : `Loaded ${what} with ${counted(population, 'cell')}.`;
  return { kind: 'load', generation, text };
}

export function settledNote(fate: RoomFate): Note {
  const cells = fate.objects?.length ? `, with ${counted(fate.population, 'cell')}` : '';
  return { kind: 'settled', generation: fate.since, text: `${settledOf(fate).text}${cells}.` };
}

export function endingNote({ kind, since, period }: Verdict): Note {
  const how = {
    extinct: 'nothing lives',
    still: 'no cell changes',
    periodic: `it repeats with period ${grouped(period)}`,
  }[kind];
  return { kind: 'ending', generation: since, text: `The game ended: ${how}.` };
}

/** The graph has only samples. A fate knows every generation since the last edit, and may be ahead of the graph. */
export function peakNotes({ points }: PopulationGraph, exact: RoomFate['peak']): Note[] {
  const [[start], [present, last]] = [points[0], points[points.length - 1]];
  const sampled = points.reduce((highest, point) => (point[1] > highest[1] ? point : highest));
  const isExact = exact !== undefined && exact.population >= sampled[1];
  const [generation, population] = isExact ? [exact.generation, exact.population] : sampled;
  if (generation === start || generation > present || last > FALLEN * population || population < 20)
    return [];
  const text = `The population peaked at ${isExact ? '' : 'about '}${counted(population, 'cell')}.`;
  return [{ kind: 'peak', generation, text }];
}

/** Under other rules than Life's, only a census of many soups can tell. */
export function isKnownRare(name: string, rule: string): boolean {
  return rule === LIFE_RULE && !COMMON.has(name);
}

export function rareNotes({ since, objects = [] }: RoomFate, from: number, rule: string): Note[] {
  if (since - from < LEAST_LIFESPAN) return [];
  return objects
    .filter(({ name }) => isKnownRare(name, rule))
    .slice(-MOST_RARE)
    .map((object) => ({ kind: 'rare', generation: since, text: `A rare find: ${countInWords(object)}.` }));
}
