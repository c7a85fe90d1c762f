import { countInWords } from '@colife/shared/analysis/fate-in-words.ts';
import type { Counted, Effect } from '@colife/shared/analysis/meeting.ts';

const MOST_NAMED = 3;
const ARROWS = ['↖↑↗', '← →', '↙↓↘'];
const OPENINGS = { survives: 'It survives', 'is-destroyed': 'It is destroyed', 'dies-anyway': 'It dies out' };

/** Such as "It survives. Gone: 3 gliders ↘. New: 3 gliders ↗." */
export function effectInWords({ piece, gone, made }: Effect): string {
  if (gone.length + made.length === 0) return `${OPENINGS[piece]}, and changes nothing.`;
  const lists = [
    gone.length > 0 && `Gone: ${listed(gone)}.`,
    `New: ${made.length > 0 ? listed(made) : 'nothing'}.`,
  ];
  return [`${OPENINGS[piece]}.`, ...lists].filter(Boolean).join(' ');
}

function listed(objects: Counted[]): string {
  const settled = objects.filter(({ name }) => name !== 'Unsettled');
  const words = settled.slice(0, MOST_NAMED).map(({ heading, ...object }) =>
    // The selector keeps phones from drawing the arrow as an emoji.
    heading ? `${countInWords(object)} ${ARROWS[heading.y + 1][heading.x + 1]}\ufe0e` : countInWords(object),
  );
  const more = settled.slice(MOST_NAMED).reduce((sum, { count }) => sum + count, 0);
  return [...words, more > 0 && `${more} more`, settled.length < objects.length && 'something unsettled']
    .filter(Boolean)
    .join(', ');
}
