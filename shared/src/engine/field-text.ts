import type { Algorithm } from '../algorithms/algorithm.ts';
import { crop } from '../pattern/transform.ts';
import { grouped, Refusal } from '../refusal.ts';

const MOST_CELLS = 2 ** 24;
const [DEAD, ALIVE, NEWLINE] = new TextEncoder().encode('.O\n');

/** Rows of "." and "O": the whole torus if it is small enough, otherwise the bounds of its live cells. */
export function fieldText(universe: Algorithm): string {
  const { size } = universe;
  const box =
    size[0] * size[1] <= MOST_CELLS ? { x: 0, y: 0, width: size[0], height: size[1] } : universe.bounds;
  if (!box) return '';
  if (box.width * box.height > MOST_CELLS) {
    const cells = `${grouped(box.width)} x ${grouped(box.height)} cells`;
    throw new Refusal(
      'too-large',
      `The field is too large for text: it spans ${cells}, and the limit is ${grouped(MOST_CELLS)}.`,
    );
  }
  const line = box.width + 1;
  const text = new Uint8Array(line * box.height - 1).fill(DEAD);
  for (let end = box.width; end < text.length; end += line) text[end] = NEWLINE;
  crop(universe.cellsIn(box), box, size).forEachCell((x, y) => {
    text[y * line + x] = ALIVE;
  });
  return new TextDecoder().decode(text);
}
