// Random rule files, each with what it means, worked out one cell at a time and with no code of the product.
import { seededRandom } from './seeded-random.ts';

type At = (dx: number, dy: number) => number;

export interface RandomRule {
  text: string;
  states: number;
  next(at: At): number;
}

const PLACES: Record<string, [number, number]> = {
  N: [0, -1],
  NE: [1, -1],
  E: [1, 0],
  SE: [1, 1],
  S: [0, 1],
  SW: [-1, 1],
  W: [-1, 0],
  NW: [-1, -1],
  C: [0, 0],
};
const read = (at: At, places: string): number[] => places.split(' ').map((place) => at(...PLACES[place]));

export const TABLE_KINDS: [neighbourhood: string, ring: string, symmetry: string][] = [
  [
    'Moore',
    'N NE E SE S SW W NW',
    'none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute',
  ],
  ['vonNeumann', 'N E S W', 'none rotate4 rotate4reflect reflect_horizontal permute'],
  ['hexagonal', 'N E SE S W NW', 'none rotate2 rotate3 rotate6 rotate6reflect permute'],
  ['oneDimensional', 'W E', 'none reflect permute'],
].flatMap(([name, ring, all]) =>
  all.split(' ').map((symmetry): [string, string, string] => [name, ring, symmetry]),
);

function fits(symmetry: string, sets: number[][], ring: number[]): boolean {
  if (symmetry === 'permute' || symmetry === 'reflect') {
    const takes = (set: number[], at: number): boolean =>
      sets.indexOf(set) === at &&
      set.includes(ring[0]) &&
      fits(symmetry, sets.toSpliced(at, 1), ring.slice(1));
    return ring.length === 0 || sets.some(takes);
  }
  const step = ring.length / Number(symmetry.match(/\d/) ?? 1);
  const mirrored = [ring[0], ...ring.slice(1).reverse()];
  return (symmetry.includes('reflect') ? [ring, mirrored] : [ring]).some((cells) =>
    cells.some(
      (_, turn) =>
        turn % step === 0 && sets.every((set, at) => set.includes(cells[(at + turn) % cells.length])),
    ),
  );
}

export function randomTable(
  seed: number,
  [neighbourhood, ring, symmetry]: string[],
  states: number,
  rows: number,
): RandomRule {
  const random = seededRandom(seed);
  const below = (count: number): number => Math.floor(random() * count);
  const all = [...Array(states).keys()];
  const some = (share: number): number[] => [
    ...new Set([1 + below(states - 1), ...all.filter(() => random() < share)]),
  ];
  const sets = [all, all, all, all, all, [0], [0, ...some(0.5)], some(0.5), some(0.2)];
  const living = all.slice(1).filter((state) => state === 1 || random() < 6 / states);
  const size = ring.split(' ').length + 1;
  // Each transition needs a live cell somewhere. Some hand on the state of that cell, which binds its variable.
  const transitions = Array.from({ length: rows }, () => ({
    inputs: Array.from({ length: size }, () => below(sets.length)),
    live: below(size),
    output: random() < 0.3 ? null : random() < 0.3 ? 0 : below(states),
  }));
  const lines = transitions.map(({ inputs, live, output }) => {
    const words = inputs.map((set, at) => (at === live ? 'live' : `v${set}_${at}`));
    return `${words.join(', ')}, ${output ?? 'live'} # a remark`;
  });
  const variables = sets.flatMap((set, number) =>
    Array.from({ length: size }, (_, at) => `var v${number}_${at} = {${at ? `v${number}_0` : set}}`),
  );
  const header = `@RULE Table${seed}\n\n@TABLE\nn_states:${states}\nneighborhood:${neighbourhood}\nsymmetries:${symmetry}`;
  return {
    text: [header, ...variables, `var live={${living}}`, ...lines].join('\n'),
    states,
    next(at) {
      const [centre, ...around] = read(at, `C ${ring}`);
      for (const { inputs, live, output } of transitions) {
        for (const choice of output === null ? living.map((state) => [state]) : [living]) {
          const [own, ...others] = inputs.map((set, place) => (place === live ? choice : sets[set]));
          if (own.includes(centre) && fits(symmetry, others, around)) return output ?? choice[0];
        }
      }
      return centre;
    },
  };
}

/** `width` nodes at each depth. The first of each lies on the path of empty space. */
export function randomTree(seed: number, neighbours: 4 | 8, states: number, width: number): RandomRule {
  const random = seededRandom(seed);
  const nodes: number[][] = [];
  for (let depth = 1; depth <= neighbours + 1; depth++) {
    for (let node = 0; node < (depth > neighbours ? 1 : width); node++) {
      const child = (state: number): number => {
        const pick = node + state === 0 ? 0 : random();
        if (depth > 1) return (depth - 2) * width + Math.floor(pick * width);
        return pick > 0.6 ? state : Math.floor(pick * states);
      };
      nodes.push([depth, ...Array.from({ length: states }, (_, state) => child(state))]);
    }
  }
  const header = `@RULE Tree${seed}\n@TREE\nnum_states=${states}\nnum_neighbors=${neighbours}\nnum_nodes=${nodes.length}`;
  return {
    text: [header, ...nodes.map((node) => node.join(' '))].join('\n'),
    states,
    next: (at) =>
      read(at, `${neighbours === 8 ? 'NW NE SW SE ' : ''}N W E S C`).reduce(
        (node, state) => nodes[node][1 + state],
        nodes.length - 1,
      ),
  };
}
