import type { Cell, Fate } from './plain-life.ts';
import { nextSuperState } from './plain-super.ts';

/** A rule in the words of its definition. */
export interface PlainRule {
  fate: Fate;
  /** The offsets of the neighbours. */
  neighbours: Cell[];
  /** By how its states count. A Super rule is a History rule with 26 states. */
  family: 'two-state' | 'generations' | 'history';
  states: number;
  /** 1 by default. */
  range?: number;
}

export type Entry = [x: number, y: number, state: number, colour: number | null];

const FULL = 2 ** 32;
const SQUARE = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx): Cell => [dx, dy]));
const HISTORY_IF_ALIVE = [1, 1, 1, 3, 3, 5, 6];
const HISTORY_IF_DEAD = [0, 2, 2, 4, 4, 4, 6];

/** States, colours, B0 and edges one cell at a time, sharing no code with the product. */
export class PlainWorld {
  generation = 0;
  private entries = new Map<string, Entry>();

  constructor(
    readonly size: readonly [number, number],
    readonly wraps: boolean,
    public rule: PlainRule,
  ) {}

  /** Row by row. Under B0 they are the cells that differ from the background. */
  list(): Entry[] {
    return [...this.entries.values()].sort((a, b) => a[1] - b[1] || a[0] - b[0]);
  }

  live(): Entry[] {
    return this.list().filter(([, , state]) => this.rule.family !== 'history' || state % 2 === 1);
  }

  /** Where a cell is kept; null beyond an edge. */
  place(x: number, y: number): Cell | null {
    const [column, row] = [x, y].map((value, axis) => {
      const side = this.size[axis];
      const wrapped = ((value % side) + side) % side;
      return side === FULL && wrapped >= FULL / 2 ? wrapped - FULL : wrapped;
    });
    return this.wraps || (column === x && row === y) ? [column, row] : null;
  }

  set(x: number, y: number, state: number, colour: number | null = null): void {
    const cell = this.place(x, y);
    if (cell && state === 0) this.entries.delete(cell.join());
    else if (cell) this.entries.set(cell.join(), [...cell, state, colour]);
  }

  /** Whether empty space is alive at a generation. */
  background(generation: number = this.generation): boolean {
    const { fate } = this.rule;
    return fate(() => false) && (fate(() => true) || generation % 2 === 1);
  }

  step(generations = 1): void {
    const { range = 1, neighbours } = this.rule;
    const offsets: Cell[] = range > 1 ? [[0, 0], ...neighbours] : SQUARE;
    const indices = new Map(offsets.map(([dx, dy], at) => [100 * dy + dx, at]));
    for (let done = 0; done < generations; done++) {
      // Each cell tells those around it where it lies, as seen from there.
      const squares = new Map<string, { cell: Cell; square: (Entry | undefined)[] }>();
      for (const entry of this.entries.values()) {
        offsets.forEach(([dx, dy], at) => {
          const cell = this.place(entry[0] - dx, entry[1] - dy);
          if (!cell) return;
          const found = squares.get(cell.join()) ?? { cell, square: [] };
          found.square[at] = entry;
          squares.set(cell.join(), found);
        });
      }
      this.entries = new Map();
      for (const { cell, square } of squares.values()) {
        this.set(...cell, ...this.next((dx, dy) => square[indices.get(100 * dy + dx) as number]));
      }
      this.generation++;
    }
  }

  changeRule(rule: PlainRule, keepsColours: boolean): void {
    const isAlike = rule.family === this.rule.family;
    for (const [x, y, state, colour] of this.list()) {
      const kept = isAlike && state < rule.states ? state : Number(this.counts(state));
      this.set(x, y, kept, keepsColours ? colour : null);
    }
    this.rule = rule;
  }

  private counts(state: number): boolean {
    return this.rule.family === 'history' ? state % 2 === 1 : state === 1;
  }

  private next(at: (dx: number, dy: number) => Entry | undefined): [state: number, colour: number | null] {
    const { fate, family, states, neighbours } = this.rule;
    const [, , state = 0, colour = null] = at(0, 0) ?? [];
    const [before, after] = [this.background(), this.background(this.generation + 1)];
    const lives = fate((dx, dy) => this.counts(at(dx, dy)?.[2] ?? 0) !== before) !== after;
    const around = neighbours.flatMap(([dx, dy]) => [at(dx, dy)]).filter((entry) => entry !== undefined);
    if (family === 'history' && states === 26)
      return [
        nextSuperState(
          state,
          lives,
          around.map((entry) => entry[2]),
        ),
        null,
      ];
    if (family === 'history') {
      const isCrushed = this.counts(state) && around.some((entry) => entry[2] === 6);
      return [(lives && !isCrushed ? HISTORY_IF_ALIVE : HISTORY_IF_DEAD)[state], null];
    }
    if (state > 1 || !lives) return [state === 0 ? 0 : (state + 1) % states, null];
    if (state === 1) return [1, colour];
    const parent = around.find(
      (one) => 2 * around.filter((other) => other[3] === one[3]).length > around.length,
    );
    return [1, parent?.[3] ?? null];
  }
}
