// The referee of a challenge: it runs one entry alone on an endless plane, and says how it did and why.
import { finished } from '../algorithms/computation.ts';
import { tally } from '../analysis/census.ts';
import { type Settlement, settlementOf } from '../analysis/fate.ts';
import { countInWords, fateInWords } from '../analysis/fate-in-words.ts';
import { identify } from '../analysis/identify.ts';
import { bareState, runAlone, specimenIn } from '../analysis/isolated.ts';
import { formedAt } from '../analysis/recognise.ts';
import { Cells } from '../cells/cells.ts';
import { type Pattern, plainPattern } from '../pattern/pattern.ts';
import type { CellList, Game, RoundResult } from '../protocol/game.ts';
import { counted } from '../protocol/wording.ts';
import { grouped } from '../refusal.ts';

export type Judgement = Omit<RoundResult, 'playerId'>;

/** The score of an entry that outlives the search for its end. */
export const LONGEST_LIFE = 30_000;
/** In chunks' generations, so that every machine gives the same answer. */
const MOST_WORK = 2_000_000;
/** Enough for the well-known methuselahs. */
const LONG_LIFE_WORK = 20_000_000;
/** A pattern is proven to have settled only some time after it has. */
const PROOF_GENERATIONS = 512;

/** The entry and the game's given cells count from the same corner. */
export function judge(game: Game, entry: CellList, rule: string): Judgement {
  const { goal, generations, given = [] } = game;
  if (entry.length === 0) return { score: 0, met: false, why: 'has no cells' };
  if (goal.kind === 'predict') return judgePrediction(game, entry, rule);
  const cells = Cells.fromCells([...given, ...entry]);
  const pattern = { ...plainPattern(cells), rule };
  if (goal.kind === 'most-cells') {
    const { population, generation } = runWithinWork(cells, rule, generations);
    const why = `has ${counted(population, 'cell')} at generation ${grouped(generation)}`;
    return { score: population, met: population >= (goal.least ?? 1), why };
  }
  const limits =
    goal.kind === 'longest-life'
      ? { maxGenerations: LONGEST_LIFE, maxWork: LONG_LIFE_WORK }
      : { maxGenerations: generations + PROOF_GENERATIONS, maxWork: MOST_WORK };
  const settlement = finished(settlementOf(bareState(pattern), limits));
  if (goal.kind === 'longest-life') {
    const score = settlement?.since ?? LONGEST_LIFE;
    const why = settlement ? inWords(settlement, score) : 'goes on changing for as long as it was followed';
    return { score, met: score >= (goal.least ?? 1), why };
  }
  if (!settlement)
    return { score: 0, met: false, why: `is still changing at generation ${grouped(generations)}` };
  const since = formedAt(pattern, settlement);
  const why = inWords(settlement, since);
  const whole = wholeAt(pattern, cells, settlement);
  const isRight =
    goal.kind === 'extinct'
      ? settlement.population === 0
      : goal.kind === 'becomes'
        ? whole?.apgcode === goal.apgcode
        : whole?.kind === goal.kind;
  if (isRight && since > generations)
    return { score: 0, met: false, why: `${why}, but the limit is ${grouped(generations)}` };
  return { score: Number(isRight), met: isRight, why };
}

function judgePrediction({ given = [], generations }: Game, entry: CellList, rule: string): Judgement {
  const truth = runWithinWork(Cells.fromCells(given), rule, generations).cells;
  const guess = Cells.fromCells(entry);
  const missing = truth.copy().subtract(guess).population();
  const extra = guess.subtract(truth).population();
  const faults = [
    missing > 0 && `lacks ${counted(missing, 'cell')}`,
    extra > 0 && `has ${counted(extra, 'cell')} that will be dead`,
  ].filter(Boolean);
  const met = faults.length === 0;
  return { score: Number(met), met, why: met ? 'is exactly right' : faults.join(', and ') };
}

/** Only a rule under which everything explodes uses up the work. */
function runWithinWork(
  cells: Cells,
  rule: string,
  generations: number,
): { cells: Cells; population: number; generation: number } {
  return runAlone({ cells, rule }, (universe) => {
    for (let work = 0; universe.generation < generations && work < MOST_WORK; work += universe.chunkCount)
      universe.advance(1);
    return { cells: universe.cells(), population: universe.population, generation: universe.generation };
  });
}

/** What all that is left is, taken together: four blinkers are an oscillator, and a block beside a glider is nothing. */
function wholeAt(
  pattern: Pattern,
  cells: Cells,
  { generation, objects }: Settlement,
): ReturnType<typeof identify> {
  const period = objects.reduce(
    (all, { found }) => (all % (found?.period ?? 1) ? all * (found?.period ?? 1) : all),
    1,
  );
  return runAlone({ cells, rule: pattern.rule as string }, (universe) => {
    universe.advance(generation);
    return identify({ ...pattern, ...specimenIn(universe) } as Pattern, {
      maxGenerations: Math.min(period, 4096),
    });
  });
}

function inWords(settlement: Settlement, since: number): string {
  const objects = tally(settlement.objects);
  const isOne = objects.length === 1 && objects[0].count === 1;
  return since === 0 && isOne ? `is ${countInWords(objects[0])}` : fateInWords({ since, objects });
}
