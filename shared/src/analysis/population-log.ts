/** A part of the population that repeats. Its first value is that of generation `start`. */
export interface Cycle {
  start: number;
  values: number[];
}

/** Generations that follow each other. */
interface Stretch {
  first: number;
  last: number;
  at(generation: number): number;
  /** The sum of its cycles' periods, or infinite if it was not known to repeat. */
  order: number;
}

/** The population in every generation of a run. */
export class PopulationLog {
  private readonly earlier: Stretch[] = [];
  private values: number[];

  constructor(
    private first: number,
    population: number,
  ) {
    this.values = [population];
  }

  /** The generations that were added one by one since the last skip. */
  get stepped(): number {
    return this.values.length - 1;
  }

  add(population: number): void {
    this.values.push(population);
  }

  /** Passes over generations in which the population is the sum of the cycles. */
  skip(generations: number, cycles: Cycle[], populationAfter: number): void {
    const { present } = this;
    this.first = present.last + generations;
    this.earlier.push(present, { first: present.last + 1, last: this.first - 1, ...sumOf(cycles) });
    this.values = [populationAfter];
  }

  latest(count: number): number[] {
    return this.values.slice(-count);
  }

  /** The first of the highest populations. Generations that were skipped only repeat, and are left out. */
  peak(): { generation: number; population: number } {
    let peak = { generation: this.first, population: -1 };
    for (const { first, last, at, order } of [...this.earlier, this.present]) {
      for (let generation = first; generation <= last && order === Number.POSITIVE_INFINITY; generation++)
        if (at(generation) > peak.population) peak = { generation, population: at(generation) };
    }
    return peak;
  }

  /** The most of the latest values that hold some period at least twice. */
  steadyLength(): number {
    const backwards = this.values.toReversed();
    // As in Knuth, Morris and Pratt's search, a list's shortest period is its length less its longest border.
    const borders = new Int32Array(backwards.length + 1);
    let steady = 0;
    for (let length = 2, border = 0; length <= backwards.length; length++) {
      while (border > 0 && backwards[length - 1] !== backwards[border]) border = borders[border];
      if (backwards[length - 1] === backwards[border]) border++;
      borders[length] = border;
      if (2 * border >= length) steady = length;
    }
    return steady;
  }

  /** From which generation on the population has been the sum of the cycles that it is from now on. */
  settledBy(cycles: Cycle[]): { since: number; population: number } {
    const final = sumOf(cycles);
    const stretches = [...this.earlier, this.present];
    for (const { first, last, at, order } of stretches.toReversed()) {
      // Two sums of cycles that agree for as long as all their periods together agree for ever.
      for (let generation = last; generation >= Math.max(first, last - order - final.order); generation--) {
        if (at(generation) !== final.at(generation))
          return { since: generation + 1, population: final.at(generation + 1) };
      }
    }
    return { since: stretches[0].first, population: final.at(stretches[0].first) };
  }

  private get present(): Stretch {
    const { first, values } = this;
    const at = (generation: number): number => values[generation - first];
    return { first, last: first + this.stepped, at, order: Number.POSITIVE_INFINITY };
  }
}

function sumOf(cycles: Cycle[]): Pick<Stretch, 'at' | 'order'> {
  const byPeriod = new Map<number, number[]>();
  for (const { start, values } of cycles) {
    const period = values.length;
    const sums = byPeriod.get(period) ?? values.map(() => 0);
    for (const [phase, value] of values.entries()) sums[(start + phase) % period] += value;
    byPeriod.set(period, sums);
  }
  const sums = [...byPeriod.values()];
  return {
    at: (generation) => sums.reduce((total, values) => total + values[generation % values.length], 0),
    order: sums.reduce((total, { length }) => total + length, 0),
  };
}
