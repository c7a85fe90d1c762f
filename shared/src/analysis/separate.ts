// Telling the objects of a pattern apart. Its cells lie from (0, 0) on, and within 2^24 of it.
import type { Cells } from '../cells/cells.ts';
import { CENTRE } from '../rule/neighbourhood.ts';

export const WIDEST = 2 ** 24;
const MARGIN = 2 ** 10;
const ROW = 2 * WIDEST;

/** A cell as one number, so that a step in any direction is an addition. */
export type Spot = number;

export function spotsOf(cells: Cells): Spot[] {
  const spots: Spot[] = [];
  cells.forEachCell((x, y) => spots.push((y + MARGIN) * ROW + x + MARGIN));
  return spots;
}

export function cellOf(spot: Spot): [x: number, y: number] {
  return [(spot % ROW) - MARGIN, Math.floor(spot / ROW) - MARGIN];
}

/** Row by row, as the bits of a rule's table go. */
export function stepsWithin(reach: number): number[] {
  const side = 2 * reach + 1;
  return Array.from(
    { length: side ** 2 },
    (_, at) => (Math.floor(at / side) - reach) * ROW + (at % side) - reach,
  );
}

/** Which spots belong together: a union-find over their indices. */
class Partition {
  private readonly parents: number[];

  constructor(private readonly spots: Spot[]) {
    this.parents = spots.map((_, index) => index);
  }

  find(index: number): number {
    const { parents } = this;
    let at = index;
    while (parents[at] !== at) at = parents[at] = parents[parents[at]];
    return at;
  }

  join(one: number, other: number): void {
    this.parents[this.find(one)] = this.find(other);
  }

  joinWithin(reach: number): this {
    const indices = new Map(this.spots.map((spot, index) => [spot, index]));
    const steps = stepsWithin(reach).filter((step) => step > 0);
    for (const [spot, index] of indices) {
      for (const step of steps) this.join(index, indices.get(spot + step) ?? index);
    }
    return this;
  }

  groups(): Spot[][] {
    const groups: Spot[][] = this.spots.map(() => []);
    for (const [index, spot] of this.spots.entries()) groups[this.find(index)].push(spot);
    return groups.filter((group) => group.length > 0);
  }
}

/** Groups that lie more than `reach` apart. */
export function clusters(spots: Spot[], reach: number): Spot[][] {
  return new Partition(spots).joinWithin(reach).groups();
}

/**
 * Groups that do not touch, and for so many generations do together just what each would do alone.
 * `table` is that of a two-state rule without B0.
 */
export function independentGroups(spots: Spot[], table: Uint8Array, generations: number): Spot[][] {
  const partition = new Partition(spots).joinWithin(1);
  const steps = stepsWithin(1);
  let owners = new Map(spots.map((spot, index) => [spot, index]));
  for (let done = 0; done < generations; done++) {
    // For each cell, its neighbourhood's bits by the group that they come from.
    const around = new Map<Spot, [owner: number, bits: number][]>();
    for (const [spot, index] of owners) {
      const owner = partition.find(index);
      steps.forEach((step, bit) => {
        const parts = around.get(spot - step) ?? [];
        const part = parts.find(([each]) => each === owner);
        if (part) part[1] |= 1 << bit;
        else around.set(spot - step, [...parts, [owner, 1 << bit]]);
      });
    }
    owners = new Map();
    for (const [spot, parts] of around) {
      const lives = table[parts.reduce((all, [, bits]) => all | bits, 0)];
      const causes = parts.filter(([, bits]) => table[bits]);
      const touch = parts.length > 1 && parts.some(([, bits]) => bits & CENTRE);
      if (touch || causes.length !== lives) for (const [owner] of parts) partition.join(owner, parts[0][0]);
      if (lives) owners.set(spot, (causes[0] ?? parts[0])[0]);
    }
  }
  return partition.groups();
}
