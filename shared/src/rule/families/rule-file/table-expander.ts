// Turns a table into a diagram. A node stands for the transitions that still fit after the cells asked so far, and
// for what each demands of the other cells. Nodes for which those are the same are worked out once.
// Where that gives too many nodes, the table is halved: what no transition of one half fits goes on to the other.
import { noteDemand } from '../../../demand.ts';
import { grouped } from '../../../refusal.ts';
import { type Diagram, DiagramBuilder, type Offset, STAYS, tooIntricate } from './diagram.ts';

/** With their bound variables and symmetries spelt out, except for `permute`. */
const MOST_TRANSITIONS = 2 ** 18;
/** About a second. */
const MOST_STEPS = 2 ** 25;
/** Past the first, the transitions for one state are halved, and from then on past the second. */
const [FIRST_STEPS, LATER_STEPS] = [2 ** 22, 2 ** 18];
/** The parts that one cell may have to go through. */
const MOST_ROUNDS = 64;
const OVER_BUDGET = Symbol('over budget');
/** What it costs to look up a demand or a node, in steps. */
const LOOK_UP_STEPS = 48;

/** What is left of a transition is a number: its demand times this, plus its outcome. */
const OUTCOMES = 512;

/** The sets of states in which the remaining cells must be. */
interface Demand {
  sets: number[];
  isAlwaysMet: boolean;
  /** For each set in which the next cell may be, what is demanded then. */
  ways?: [set: number, rest: number][];
}

export class TableExpander {
  private readonly builder: DiagramBuilder;
  private readonly sets: number[][] = [];
  private readonly setNumbers = new Map<string, number>();
  private readonly setOfList = new WeakMap<number[], number>();
  private readonly demands: Demand[] = [];
  private readonly demandNumbers = new Map<string, number>();
  private readonly nodes = new Map<string, number>();
  private readonly transitions: number[] = [];
  private steps = 0;
  /** Of the round that is being built. */
  private round = { otherwise: STAYS, mostSteps: MOST_STEPS };
  private rounds = 0;
  private budget = FIRST_STEPS;

  constructor(
    private readonly states: number,
    private readonly ring: Offset[],
    private readonly orders: number[][] | 'any',
  ) {
    this.builder = new DiagramBuilder(states, [[0, 0], ...ring]);
  }

  /** Refuses in advance if so many more calls of `add` would be too many. */
  expect(count: number): void {
    if (this.transitions.length + count * (this.orders === 'any' ? 1 : this.orders.length) > MOST_TRANSITIONS)
      throw tooIntricate(`${grouped(MOST_TRANSITIONS)} transitions`);
  }

  /** `inputs` are the states that the cell and each neighbour may have. */
  add(inputs: number[][], output: number): void {
    const [centre, ...around] = inputs.map((states) => this.setOf(states));
    const outcome = inputs[0].length === 1 && inputs[0][0] === output ? STAYS : output;
    const layouts =
      this.orders === 'any'
        ? [around.sort((a, b) => a - b)]
        : this.orders.map((order) => order.map((at) => around[at]));
    for (const sets of layouts) this.transitions.push(this.demandOf([centre, ...sets]) * OUTCOMES + outcome);
  }

  finish(): Diagram {
    const children = this.branchesFor(this.thatMatter(this.transitions), (fitting) => {
      this.rounds = 0;
      return this.roundsFor(fitting, STAYS);
    });
    return this.builder.finish(this.builder.node(0, children));
  }

  /** The node for the first neighbour of a cell in some state. */
  private roundsFor(fitting: number[], otherwise: number): number {
    const { size } = this.builder;
    this.round = { otherwise, mostSteps: fitting.length > 1 ? this.steps + this.budget : MOST_STEPS };
    try {
      return this.nodeFor(1, fitting);
    } catch (error) {
      if (error !== OVER_BUDGET) throw error;
    }
    if (++this.rounds === MOST_ROUNDS) throw tooIntricate(`${MOST_ROUNDS} diagrams in a row`);
    this.builder.shrinkTo(size);
    for (const [key, node] of this.nodes) if (node >= size) this.nodes.delete(key);
    this.budget = LATER_STEPS;
    const half = fitting.length >> 1;
    const later = this.roundsFor(fitting.slice(half), otherwise);
    return this.roundsFor(fitting.slice(0, half), this.builder.node(0, new Array(this.states).fill(later)));
  }

  private nodeFor(depth: number, fitting: number[]): number {
    const { otherwise, mostSteps } = this.round;
    if (depth > this.ring.length) return fitting.length > 0 ? fitting[0] % OUTCOMES : otherwise;
    this.spend(LOOK_UP_STEPS + 4 * fitting.length);
    if (this.steps > mostSteps) throw OVER_BUDGET;
    const open = this.thatMatter(fitting);
    const key = `${depth} ${otherwise} ${open}`;
    const node =
      this.nodes.get(key) ??
      this.builder.node(
        depth,
        this.branchesFor(open, (rests) => this.nodeFor(depth + 1, rests)),
      );
    this.nodes.set(key, node);
    return node;
  }

  /** States that lie in the same sets take the same branch. */
  private branchesFor(open: number[], nodeBelow: (fitting: number[]) => number): number[] {
    const ways = open.map((each) => this.waysOf(Math.floor(each / OUTCOMES)));
    const seen = new Set<number>();
    for (const each of ways) for (const [set] of each) seen.add(set);
    const branchFor = (holding: Set<number>): number => {
      const rests: number[] = [];
      ways.forEach((each, at) => {
        this.spend(each.length);
        for (const [set, rest] of each)
          if (holding.has(set)) rests.push(rest * OUTCOMES + (open[at] % OUTCOMES));
      });
      return nodeBelow(rests);
    };
    if ([...seen].every((set) => this.sets[set].length === this.states))
      return new Array(this.states).fill(branchFor(seen));
    const setsOfState: number[][] = Array.from({ length: this.states }, () => []);
    for (const set of seen) for (const state of this.sets[set]) setsOfState[state].push(set);
    const branches = new Map<string, number>();
    return setsOfState.map((sets) => {
      const kind = sets.join();
      this.spend(8 + sets.length);
      if (!branches.has(kind)) branches.set(kind, branchFor(new Set(sets)));
      return branches.get(kind) as number;
    });
  }

  /** Without those that an earlier one hides, and in one order wherever the order changes nothing. */
  private thatMatter(fitting: number[]): number[] {
    const runs: number[][] = [];
    const seen = new Set<number>();
    for (const each of fitting) {
      const demand = Math.floor(each / OUTCOMES);
      if (seen.has(demand)) continue;
      seen.add(demand);
      if (runs.length === 0 || (runs[runs.length - 1][0] - each) % OUTCOMES !== 0) runs.push([]);
      runs[runs.length - 1].push(each);
      if (!this.demands[demand].isAlwaysMet) continue;
      runs[runs.length - 1] = [each];
      break;
    }
    if (runs.length > 0 && runs[runs.length - 1][0] % OUTCOMES === this.round.otherwise) runs.pop();
    return runs.flatMap((run) => run.sort((a, b) => a - b));
  }

  /** Under `permute`, any of the neighbours' sets may be the next cell's. */
  private waysOf(number: number): [set: number, rest: number][] {
    const demand = this.demands[number];
    const { sets } = demand;
    demand.ways ??= [
      ...new Set(this.orders === 'any' && sets.length <= this.ring.length ? sets : [sets[0]]),
    ].map((set) => [set, this.demandOf(sets.toSpliced(sets.indexOf(set), 1))]);
    return demand.ways;
  }

  private demandOf(sets: number[]): number {
    this.spend(LOOK_UP_STEPS);
    return numberIn(this.demandNumbers, sets.join(), () =>
      this.demands.push({ sets, isAlwaysMet: sets.every((set) => this.sets[set].length === this.states) }),
    );
  }

  private setOf(states: number[]): number {
    let set = this.setOfList.get(states);
    if (set !== undefined) return set;
    set = numberIn(this.setNumbers, states.toSorted().join(), () => this.sets.push(states));
    if (states.length > 1) this.setOfList.set(states, set);
    return set;
  }

  private spend(steps: number): void {
    this.steps += steps;
    // What is kept on the way comes to about two bytes a step.
    if (this.steps >> 20 !== (this.steps - steps) >> 20) noteDemand('bytes', 2 * this.steps);
    if (this.steps > MOST_STEPS) throw tooIntricate(`${grouped(MOST_STEPS)} steps of work`);
  }
}

/** Numbers the keys in the order in which they first come. */
function numberIn(numbers: Map<string, number>, key: string, addNew: () => void): number {
  const known = numbers.get(key);
  if (known !== undefined) return known;
  addNew();
  return numbers.set(key, numbers.size).size - 1;
}
