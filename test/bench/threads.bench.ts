// Soups on one thread and on all cores, in turn. Helpers take only idle cores, so the machine must be quiet.
import { availableParallelism } from 'node:os';
import { Life } from '@colife/shared/index.ts';
import { plainPattern } from '@colife/shared/pattern/pattern.ts';
import { randomCells } from '@colife/shared/pattern/transform.ts';
import { seededRandom } from '../support/seeded-random.ts';

const ROUNDS = 5;
const SOUPS: [side: number, generations: number, leastGain: number][] = [
  [512, 20_000, 0.95],
  [2048, 3000, 0.95],
  [4096, 2000, 1.5],
  [8192, 200, 0.95],
];

for (const [side, generations, leastGain] of SOUPS) {
  const pattern = plainPattern(randomCells(side, side, 0.5, seededRandom(side)));
  const time = (threads: number): number => {
    const life = Life.from(pattern, { threads });
    const start = performance.now();
    life.step(generations);
    const took = performance.now() - start;
    life.dispose();
    return took;
  };
  const rounds = Array.from({ length: ROUNDS }, () => [time(1), time(availableParallelism())]);
  const [one, all] = [0, 1].map((at) => rounds.map((round) => round[at]).sort((a, b) => a - b)[ROUNDS >> 1]);
  console.log(
    `${side} x ${side} for ${generations} generations: ${one.toFixed(0)} ms on one thread, ` +
      `${all.toFixed(0)} ms on ${availableParallelism()}: ${(one / all).toFixed(2)}x`,
  );
  if (one / all < leastGain) process.exitCode = 1;
}
