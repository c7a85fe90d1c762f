import { Cells } from '@colife/shared/cells/cells.ts';

/** A message from another thread, with its class given back to every `Cells` in it. */
export function revived<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.map(revived) as Value;
  if (typeof value !== 'object' || value === null) return value;
  if ('further' in value) return Cells.revive(value as unknown as Cells) as Value;
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, revived(each)])) as Value;
}
