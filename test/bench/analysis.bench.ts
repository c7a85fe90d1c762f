// How long the library takes to say what some cells are.
import { census, fate, formatPattern, identify, Life, parsePattern } from '@colife/shared/index.ts';

const glider = parsePattern('bo$2bo$3o!');
const gliderLife = Life.from(glider);
const pentomino = parsePattern('b2o$2o$bo!');
const lidka = parsePattern('bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!');
const blocks = new Life({
  region: { x: 0, y: 0, width: 1000, height: 500 },
  distribution: (x, y) => x % 5 < 2 && y % 5 < 2,
}).toPattern();

const WORK: [name: string, calls: number, work: () => unknown, targetMs?: number][] = [
  ['fate of the R-pentomino', 21, () => fate(pentomino), 50],
  ['fate of Lidka', 5, () => fate(lidka)],
  ['census of 20,000 blocks', 7, () => census(blocks), 300],
  ['identify a glider', 1001, () => identify(glider)],
  ['identify gives up on the R-pentomino', 7, () => identify(pentomino)],
  ['toPattern and formatPattern of a glider', 5001, () => formatPattern(gliderLife.toPattern(), 'rle')],
];

for (const [name, calls, work, targetMs = Number.POSITIVE_INFINITY] of WORK) {
  const times = Array.from({ length: calls }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  const median = times.toSorted((a, b) => a - b)[calls >> 1];
  console.log(`${name}: median ${Number(median.toPrecision(2))} ms, first call ${times[0].toFixed(1)} ms`);
  if (median > targetMs) process.exitCode = 1;
}
