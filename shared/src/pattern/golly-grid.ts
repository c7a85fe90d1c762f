import { FULL_SIDE, type Size } from '../cells/torus.ts';
import { quoted } from '../quoted.ts';
import { grouped, Refusal } from '../refusal.ts';

const OTHER_SHAPES: Record<string, string> = {
  p: 'a bounded plane',
  k: 'a Klein bottle',
  c: 'a cross-surface',
  s: 'a sphere',
};

/** Our coordinate of Golly's 0: Golly centres a finite side there. */
export function gollyOrigin(side: number): number {
  return side === FULL_SIDE ? 0 : Math.floor(side / 2);
}

export function isFullSize(size: Size): boolean {
  return size[0] === FULL_SIDE && size[1] === FULL_SIDE;
}

/** What follows a rule to name its torus, such as `:T8,6`. */
export function gridSuffix(size: Size | null): string {
  return size && !isFullSize(size) ? `:T${size.map((side) => side % FULL_SIDE).join()}` : '';
}

/** Reads what follows the colon in a rule. Null for an unbounded grid. */
export function parseGrid(text: string): Size | null {
  const compact = text.toLowerCase().replace(/\s/g, '');
  if (compact === '') return null;
  const torus = /^t(\d*)(?:[,x](\d*))?$/.exec(compact);
  if (!torus) {
    const shape = /^t[\d,]*[+-]\d/.test(compact) ? 'a shifted torus' : OTHER_SHAPES[compact[0]];
    const fault = shape ? `is ${shape}` : 'is unknown';
    throw new Refusal(
      'bad-rule',
      `The grid ${quoted(`:${text}`)} ${fault}; only a plain torus is supported.`,
    );
  }
  const size: Size = [Number(torus[1]) || FULL_SIDE, Number(torus[2] || torus[1]) || FULL_SIDE];
  if (Math.max(...size) > FULL_SIDE) {
    throw new Refusal(
      'too-large',
      `The torus ${quoted(`:${text}`)} is too large: a side is at most ${grouped(FULL_SIDE)}.`,
    );
  }
  return isFullSize(size) ? null : size;
}
