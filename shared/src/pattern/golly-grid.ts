import { FULL_SIDE, FULL_SIZE, type Size } from '../cells/torus.ts';
import { quoted } from '../quoted.ts';
import { grouped, Refusal } from '../refusal.ts';

const OTHER_SHAPES: Record<string, string> = {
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

export interface Grid {
  size: Size;
  wrap: boolean;
}

/** What follows a rule to name its grid, such as `:T8,6`. */
export function gridSuffix({ size, wrap = true }: { size: Size | null; wrap?: boolean }): string {
  return size && !isFullSize(size)
    ? `:${wrap ? 'T' : 'P'}${size.map((side) => side % FULL_SIDE).join()}`
    : '';
}

/** Reads what follows the colon in a rule. Null if nothing does. */
export function parseGrid(text: string): Grid | null {
  const compact = text.toLowerCase().replace(/\s/g, '');
  if (compact === '') return null;
  // Any shape without a size is the endless grid.
  if (/^[kcs]$/.test(compact)) return { size: FULL_SIZE, wrap: true };
  const torus = /^[tp](\d*)([+-]\d+)?(?:[,x](\d*)([+-]\d+)?)?$/.exec(compact);
  if (!torus) throw unsupportedGrid(text, OTHER_SHAPES[compact[0]]);
  const [, width, shiftX = 0, height, shiftY = 0] = torus;
  const size: Size = [Number(width) || FULL_SIDE, Number(height || width) || FULL_SIDE];
  // A shift by whole turns is none.
  if (Number(shiftX) % size[0] !== 0 || Number(shiftY) % size[1] !== 0)
    throw unsupportedGrid(text, 'a shifted torus');
  if (Math.max(...size) > FULL_SIDE) {
    throw new Refusal(
      'too-large',
      `The grid ${quoted(`:${text}`)} is too large: a side is at most ${grouped(FULL_SIDE)}.`,
    );
  }
  return { size, wrap: compact[0] === 't' || isFullSize(size) };
}

function unsupportedGrid(text: string, shape: string | undefined): Refusal {
  const fault = `is ${shape ?? 'unknown'}`;
  return new Refusal(
    'bad-rule',
    `The grid ${quoted(`:${text}`)} ${fault}; only a plain torus and a plane are supported.`,
  );
}
