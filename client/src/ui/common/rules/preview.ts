import type { Algorithm } from '@colife/shared/algorithms/algorithm.ts';
import { openUniverse } from '@colife/shared/algorithms/open-universe.ts';
import { CHUNK_SIDE } from '@colife/shared/cells/cells.ts';
import { readChunkStates } from '@colife/shared/cells/states.ts';
import { expanded } from '@colife/shared/cells/tree/cell-tree.ts';
import { parsePattern } from '@colife/shared/pattern/parse-pattern.ts';
import { randomCells, translate } from '@colife/shared/pattern/transform.ts';
import { DARK, LIGHT, toPixel } from '../../../view/palette.ts';
import { coloursOf } from '../../../view/rule-colours.ts';

export const PREVIEW_SIDE: number = CHUNK_SIDE;
const SOUP_SIDE = 22;
const TICK_MS = 125;
const GENERATIONS = 80;
/** What a person who wants no motion is shown. */
const STILL_GENERATION = 12;

/** Runs soups on a tiny torus while the canvas is in sight. Returns how to stop. */
export function playPreview(canvas: HTMLCanvasElement, rule: string, rle?: string): () => void {
  let universe: Algorithm | null = null;
  let timer = 0;
  const moves = !matchMedia('(prefers-reduced-motion: reduce)').matches;
  const tick = (): void => {
    if (!universe || universe.generation >= GENERATIONS || universe.population === 0) {
      universe?.dispose();
      universe = soupUnder(rule, rle);
    }
    universe.advance(moves ? 1 : STILL_GENERATION);
    paint(canvas, universe);
    if (moves) timer = window.setTimeout(tick, TICK_MS);
  };
  const observer = new IntersectionObserver((entries) => {
    clearTimeout(timer);
    // A task for each, since the first tick compiles the rule.
    if (entries.at(-1)?.isIntersecting) timer = window.setTimeout(tick);
  });
  if (typeof WebAssembly === 'object') observer.observe(canvas);
  return () => {
    observer.disconnect();
    clearTimeout(timer);
    universe?.dispose();
  };
}

function soupUnder(rule: string, rle?: string): Algorithm {
  const margin = (PREVIEW_SIDE - SOUP_SIDE) / 2;
  const start = rle
    ? expanded(parsePattern(`x = 0, y = 0, rule = ${rule}\n${rle}`).cells)
    : randomCells(SOUP_SIDE, SOUP_SIDE, 0.48, Math.random);
  const cells = translate(start, margin, margin);
  return openUniverse({
    size: [PREVIEW_SIDE, PREVIEW_SIDE],
    rule,
    generation: 0,
    areal: null,
    verdict: null,
    cells,
  });
}

function paint(canvas: HTMLCanvasElement, universe: Algorithm): void {
  const palette = matchMedia('(prefers-color-scheme: dark)').matches ? DARK : LIGHT;
  const shades = coloursOf(universe.rule, palette).map((colour) => toPixel(colour));
  const states = new Uint8Array(PREVIEW_SIDE ** 2);
  readChunkStates(universe.cells(), 0, 0, states);
  const pixels = Uint32Array.from(states, (state) => shades[state]);
  canvas
    .getContext('2d')
    ?.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), PREVIEW_SIDE), 0, 0);
}
