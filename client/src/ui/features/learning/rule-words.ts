import { SHAPES } from '@colife/shared/rule/neighbourhood.ts';
import type { Rule } from '@colife/shared/rule/rule.ts';
import { counted } from '../../common/wording.ts';

const NEIGHBOURS = {
  moore: 'the 8 cells around it',
  'von-neumann': 'the 4 cells at its sides',
  hexagonal: '6 of the cells around it, all but the top right and bottom left',
};

/** A rule in a few short sentences, for someone who has never heard of Life. */
export function ruleInWords({ totalistic, neighbourhood, family, states, background }: Rule): string[] {
  const sentences = [`At each step, every cell looks at ${NEIGHBOURS[neighbourhood]}.`];
  if (totalistic) {
    const most = SHAPES[neighbourhood].neighbours;
    const [birth, survival] = [totalistic.birth, totalistic.survival].map((counts) =>
      countsInWords(counts, most),
    );
    sentences.push(
      birth ? `An empty cell with ${birth} is born.` : 'No cell is ever born.',
      survival ? `A live cell with ${survival} lives on.` : 'Every live cell dies.',
    );
    if (survival && totalistic.survival !== 2 ** (most + 1) - 1) sentences[2] += ' Otherwise it dies.';
  } else {
    sentences.push(
      'Whether it lives depends on how many of them are alive, and on the shape that they make.',
    );
  }
  if (family === 'generations')
    sentences.push(
      `A cell that dies fades for ${counted(states - 2, 'step')}, and is no neighbour meanwhile.`,
    );
  if (family === 'history') sentences.push('Cells that have lived leave a trail.');
  if (background !== 'dead')
    sentences.push('Empty space itself comes alive, so the cells shown are those that differ from it.');
  return sentences;
}

/** Bit n of `counts` stands for n neighbours. */
function countsInWords(counts: number, most: number): string | null {
  const listed = Array.from({ length: most + 1 }, (_, count) => count).filter(
    (count) => (counts >> count) & 1,
  );
  if (listed.length === 0) return null;
  if (listed.length > most) return 'any number of live neighbours';
  const last = counted(listed.pop() as number, 'live neighbour');
  return listed.length === 0 ? `exactly ${last}` : `${listed.join(', ')} or ${last}`;
}
