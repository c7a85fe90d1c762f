// Tables and trees both become a decision diagram: each node asks for the state of one cell, and names the next node.
import { grouped, Refusal } from '../../../refusal.ts';
import type { Diagram, Offset } from '../../compiler/circuit.ts';
import type { StateAt } from '../family.ts';

export type { Diagram, Offset };

/** The outcome that the cell keeps its state. With it, cells of different states share their nodes. */
export const STAYS = 256;

/** Nodes times states. */
const MOST_BRANCHES = 2 ** 21;

/** With fewer states, even nodes would cost more time than the memory that they save is worth. */
export const MANY_STATES = 65;

/** An odd node has a branch for each state. An even one has only one, for all. */
export function branchOf({ branches }: Diagram, node: number, state: number): number {
  return branches[node + (node & 1) * state];
}

export function nextState(diagram: Diagram, stateAt: StateAt): number {
  const { cells } = diagram;
  let node = diagram.root;
  while (node > STAYS) for (const [dx, dy] of cells) node = branchOf(diagram, node, stateAt(dx, dy));
  return node === STAYS ? stateAt(0, 0) : node;
}

export function centreOf({ cells }: Diagram): number {
  return cells.findIndex(([dx, dy]) => dx === 0 && dy === 0);
}

/** Builds a diagram from the last cell up. Equal nodes are made once. */
export class DiagramBuilder {
  private readonly branches: number[] = new Array(STAYS + 1).fill(0);
  private readonly known = new Map<string, number>();

  constructor(
    private readonly states: number,
    private readonly cells: readonly Offset[],
  ) {}

  get size(): number {
    return this.branches.length;
  }

  /** `depth` is how many cells of its round are asked for before it. */
  node(depth: number, given: number[]): number {
    const isEven = this.states >= MANY_STATES && given.every((branch) => branch === given[0]);
    // At the rim of HashLife's squares, where nothing matters, a cell's bits may be those of no state.
    const padding = new Array(2 ** (32 - Math.clz32(this.states - 1)) - this.states).fill(given[0]);
    const branches = isEven ? [given[0]] : given.concat(padding);
    const key = `${depth} ${branches}`;
    if (!this.known.has(key)) {
      if (this.size % 2 === Number(isEven)) this.branches.push(0);
      this.known.set(key, this.size);
      if (this.branches.push(...branches) > MOST_BRANCHES)
        throw tooIntricate(`${grouped(MOST_BRANCHES)} branches`);
    }
    return this.known.get(key) as number;
  }

  /** Drops the nodes made since it had this size. */
  shrinkTo(size: number): void {
    this.branches.length = size;
    for (const [key, node] of this.known) if (node >= size) this.known.delete(key);
  }

  finish(root: number): Diagram {
    return { states: this.states, cells: this.cells, branches: Int32Array.from(this.branches), root };
  }
}

export function tooIntricate(limit: string): Refusal {
  return new Refusal('too-large', `It is too large once it is expanded: the limit is ${limit}.`);
}
