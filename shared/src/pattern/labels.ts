import { type Box, boxContains, readable, type Size, wrap } from '../cells/torus.ts';
import { grouped, Refusal } from '../refusal.ts';

export const MOST_LABELS = 200;
export const LONGEST_LABEL = 80;

/** A named box, or a pin if it is one cell. */
export interface Label extends Box {
  text: string;
  /** The id of the player who added it, in a room. */
  by?: string;
}

/** A label is known by its text and its box, so a change that is made twice is made once. */
export interface LabelChange {
  add?: Label[];
  remove?: Label[];
}

export function isPin({ width, height }: Box): boolean {
  return width === 1 && height === 1;
}

/** A label or another box with a readable corner, and no larger than the universe. */
export function fitted<Fitted extends Box>(box: Fitted, [across, down]: Size): Fitted {
  const corner = { x: readable(box.x, across), y: readable(box.y, down) };
  return { ...box, ...corner, width: Math.min(box.width, across), height: Math.min(box.height, down) };
}

export function relabelled(
  labels: readonly Label[],
  { add = [], remove = [] }: LabelChange,
  size: Size,
): Label[] {
  const keyOf = ({ x, y, width, height, text }: Label): string => [x, y, width, height, text].join();
  const kept = new Map(labels.map((label) => [keyOf(label), label]));
  for (const label of remove) kept.delete(keyOf(fitted(label, size)));
  for (const label of add.map((each) => fitted(each, size))) {
    if (!kept.has(keyOf(label))) kept.set(keyOf(label), label);
  }
  if (kept.size > MOST_LABELS)
    throw new Refusal('full', `A universe has at most ${grouped(MOST_LABELS)} labels.`);
  return [...kept.values()];
}

/** The least change that turns one list into the other. Undefined if they hold the same labels. */
export function labelChanges(
  before: readonly Label[],
  after: readonly Label[],
  size: Size,
): Required<LabelChange> | undefined {
  const add = relabelled(after, { remove: [...before] }, size);
  const remove = relabelled(before, { remove: [...after] }, size);
  return add.length + remove.length > 0 ? { add, remove } : undefined;
}

/** Those whose corner lies in the box. */
export function labelsIn(labels: readonly Label[], box: Box, size: Size): Label[] {
  return labels.filter(({ x, y }) => boxContains(box, x, y, size));
}

/** The same, counted from the box's corner as `crop` counts cells. */
export function cropLabels(labels: readonly Label[], box: Box, size: Size): Label[] {
  return labelsIn(labels, box, size).map((label) => ({
    ...label,
    x: wrap(label.x - box.x, size[0]),
    y: wrap(label.y - box.y, size[1]),
  }));
}

export function movedLabels(labels: readonly Label[], dx: number, dy: number): Label[] {
  return labels.map((label) => ({ ...label, x: label.x + dx, y: label.y + dy }));
}
