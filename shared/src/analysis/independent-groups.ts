import { CENTRE } from '../rule/neighbourhood.ts';
import { type Part, Partition, partOf } from './parts.ts';

/**
 * Groups that do not touch, and for so many generations do together just what each would do alone: two blocks side
 * by side are two groups. `table` is that of a two-state rule without B0.
 */
export function independentGroups({ points, box }: Part, table: Uint8Array, generations: number): Part[] {
  // A cell is one number, so that a step in any direction is an addition.
  const margin = generations + 2;
  const row = box.width + 2 * margin;
  const steps = Array.from({ length: 9 }, (_, bit) => (Math.floor(bit / 3) - 1) * row + (bit % 3) - 1);
  const cells = Array.from({ length: points.length / 2 }, (_, cell) => [
    points[2 * cell],
    points[2 * cell + 1],
  ]);
  const partition = new Partition(cells.length);
  let owners = new Map(cells.map(([x, y], cell) => [(y - box.y + margin) * row + x - box.x + margin, cell]));
  for (let done = 0; done < generations; done++) {
    const around = new Set<number>();
    for (const spot of owners.keys()) for (const step of steps) around.add(spot + step);
    const next = new Map<number, number>();
    for (const spot of around) {
      // The neighbourhood's bits, by the group that they come from.
      const [groups, bits]: number[][] = [[], []];
      let all = 0;
      for (let bit = 0; bit < steps.length; bit++) {
        const owner = owners.get(spot + steps[bit]);
        if (owner === undefined) continue;
        const group = partition.find(owner);
        const at = groups.includes(group) ? groups.indexOf(group) : groups.push(group) - 1;
        bits[at] |= 1 << bit;
        all |= 1 << bit;
      }
      const causes = groups.filter((_, at) => table[bits[at]]);
      if (all & CENTRE || causes.length !== table[all])
        for (const group of groups) partition.join(group, groups[0]);
      if (table[all]) next.set(spot, causes[0] ?? groups[0]);
    }
    owners = next;
  }
  return partition.groups(cells).map((group) => partOf(group.flat()));
}
