// `@TABLE`: a list of transitions, of which the first that fits a cell counts.
import { quoted } from '../../../quoted.ts';
import type { Diagram, Offset } from './diagram.ts';
import { type Line, mistake, readStateCount, type Section } from './sections.ts';
import { TableExpander } from './table-expander.ts';

/** Clockwise from the north. */
const RING: Offset[] = [
  [0, -1],
  [1, -1],
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
];

/** The neighbours in the order of a transition, and the symmetries besides `none` and `permute`. */
const NEIGHBOURHOODS = new Map<string, [ring: number[], symmetries: string]>([
  ['Moore', [[0, 1, 2, 3, 4, 5, 6, 7], 'rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal']],
  ['vonNeumann', [[0, 2, 4, 6], 'rotate4 rotate4reflect reflect_horizontal']],
  ['hexagonal', [[0, 2, 3, 4, 6, 7], 'rotate2 rotate3 rotate6 rotate6reflect']],
  ['oneDimensional', [[6, 2], 'reflect']],
]);

export function readTable(section: Section): Diagram {
  const table = new TableReader();
  for (const line of section.lines) table.read({ ...line, text: line.text.split('#')[0].trim() });
  return table.expanderAt(section.lines.at(-1) ?? section).finish();
}

class TableReader {
  private states = 0;
  private neighbourhood = '';
  private ring: Offset[] = [];
  /** Each way to lay a transition's neighbours round a cell; `any` for every order. */
  private orders: number[][] | 'any' | null = null;
  private readonly variables = new Map<string, number[]>();
  private expander: TableExpander | undefined;

  read(line: Line): void {
    const [, key, value] = /^(n_states|neighborhood|symmetries)\s*:\s*(.*)/is.exec(line.text) ?? [];
    if (key && this.expander) throw mistake(line, `${key} must come before the variables and transitions.`);
    if (key) this.readSetting(line, key.toLowerCase(), value);
    else if (/^var\s/i.test(line.text)) this.readVariable(line);
    else this.readTransition(line);
  }

  expanderAt(line: { number: number }): TableExpander {
    if (!this.states || !this.orders)
      throw mistake(line, 'n_states, neighborhood and symmetries must come first.');
    this.expander ??= new TableExpander(this.states, this.ring, this.orders);
    return this.expander;
  }

  private readSetting(line: Line, key: string, value: string): void {
    const choose = (names: string[], what: string): string => {
      const name = names.find((each) => each.toLowerCase() === value.toLowerCase());
      if (!name)
        throw mistake(line, `${what} ${quoted(value)} is not supported; there are ${names.join(', ')}.`);
      return name;
    };
    if (key === 'n_states') {
      this.states = readStateCount(line, value);
      return;
    }
    if (key === 'neighborhood') this.neighbourhood = choose([...NEIGHBOURHOODS.keys()], 'The neighborhood');
    const [ring, symmetries] = NEIGHBOURHOODS.get(this.neighbourhood) ?? [];
    if (!ring) throw mistake(line, 'neighborhood must come before symmetries.');
    this.ring = ring.map((at) => RING[at]);
    this.orders =
      key === 'symmetries'
        ? ordersOf(choose(`none ${symmetries} permute`.split(' '), 'The symmetry'), ring.length)
        : null;
  }

  private readVariable(line: Line): void {
    this.expanderAt(line);
    const [, name, ...members] = line.text.split(/[\s={},]+/).filter(Boolean);
    if (members.length === 0) throw mistake(line, 'A variable is written like "var a={0,1}".');
    const states = [...new Set(members)].flatMap((word) => this.statesOf(line, word));
    this.variables.set(name, [...new Set(states)]);
  }

  private readTransition(line: Line): void {
    const expander = this.expanderAt(line);
    const length = this.ring.length + 2;
    const isCompact = this.states <= 10 && /^\d{4}[^,]*$/.test(line.text);
    const words = (isCompact ? [...line.text] : line.text.split(/[\s,]+/).filter(Boolean)).slice(0, length);
    if (words.length < length)
      throw mistake(line, `A transition has ${length} entries, unlike ${quoted(line.text)}.`);
    const sets = words.map((word) => this.statesOf(line, word));
    // A variable that comes twice has the same state in both places. As in Golly, the first by name changes fastest.
    const bound = [
      ...new Set(words.filter((word, at) => this.variables.has(word) && words.indexOf(word) < at)),
    ].sort();
    const output = words[length - 1];
    if (sets[length - 1].length > 1 && !bound.includes(output))
      throw mistake(
        line,
        `The new state ${quoted(output)} must be a state, or a variable that the transition has read.`,
      );
    const values = bound.map((name) => this.statesOf(line, name));
    const cases = values.reduce((product, { length }) => product * length, 1);
    expander.expect(cases);
    for (let number = 0; number < cases; number++) {
      let rest = number;
      const chosen = values.map((states) => {
        const state = states[rest % states.length];
        rest = Math.floor(rest / states.length);
        return [state];
      });
      const entries = words.map((word, at) => chosen[bound.indexOf(word)] ?? sets[at]);
      expander.add(entries.slice(0, -1), entries[length - 1][0]);
    }
  }

  private statesOf(line: Line, word: string): number[] {
    const states = this.variables.get(word);
    if (states) return states;
    const state = Number.parseInt(word, 10);
    if (Number.isNaN(state))
      throw mistake(line, `${quoted(word)} is neither a state nor an earlier variable.`);
    if (state < 0 || state >= this.states) throw mistake(line, `There is no state ${quoted(word)}.`);
    return [state];
  }
}

function ordersOf(symmetry: string, neighbours: number): number[][] | 'any' {
  if (symmetry === 'permute' || symmetry === 'reflect') return 'any';
  const turns = Number(/\d/.exec(symmetry)?.[0] ?? 1);
  return (symmetry.includes('reflect') ? [1, -1] : [1]).flatMap((way) =>
    Array.from({ length: turns }, (_, turn) =>
      Array.from(
        { length: neighbours },
        (_, at) => (neighbours + way * at + (turn * neighbours) / turns) % neighbours,
      ),
    ),
  );
}
