// Whether a duel is fair and worth playing. Usage: pnpm bench duels [MATCHES [sweep]].

import { runAlone, type Specimen } from '@colife/shared/analysis/isolated.ts';
import { emptyCells } from '@colife/shared/cells/states.ts';
import { computerEntry, randomPieces, withEntry } from '@colife/shared/game/computer.ts';
import { seatPlayers } from '@colife/shared/game/seating.ts';
import { boardFor } from '@colife/shared/game/zones.ts';
import type { CellList, Game, Seat } from '@colife/shared/protocol/game.ts';
import { DEFAULT_GAME } from '@colife/shared/protocol/game-limits.ts';
import { seededRandom } from '../support/seeded-random.ts';

const MATCHES = Number(process.argv[2] ?? 1000);
const random = seededRandom(25);
const below = (bound: number): number => Math.floor(random() * bound);

const PLAYERS: Record<string, (board: Specimen, seat: Seat, game: Game) => CellList> = {
  computer: (board, seat, game) => computerEntry(board, seat, game.generations, random),
  'random pieces': (_, seat) => randomPieces(seat, random),
  'random cells': (_, { cells, zone }) =>
    Array.from({ length: cells }, () => [below(zone.width), below(zone.height)]),
};

/** The first player's lead after each round. */
function duel(game: Game, players: string[]): number[] {
  const people = players.map((_, colour) => ({ playerId: `${colour}`, name: '', colour }));
  const { seats, size } = seatPlayers(game, people, { size: boardFor(game), isEmpty: true });
  let board: Specimen = { cells: emptyCells('colours'), rule: 'B3/S23', size };
  let lead = 0;
  return Array.from({ length: game.rounds }, () => {
    const entries = seats.map((seat, at) => PLAYERS[players[at]](board, seat, game));
    const landed = seats.reduce((all, seat, at) => withEntry(all, seat, entries[at]), board);
    runAlone(landed, (universe) => {
      universe.advance(game.generations);
      board = { ...board, cells: universe.cells() };
      lead += universe.scores[0] - universe.scores[1];
    });
    return lead;
  });
}

/** Shares of the matches, in percent. A comeback is a win by whoever was behind after the first round. */
function series(game: Game, players: string[]): Record<'first' | 'second' | 'comebacks', number> {
  const matches = Array.from({ length: MATCHES }, () => duel(game, players));
  const share = (test: (leads: number[]) => boolean): number => (100 * matches.filter(test).length) / MATCHES;
  return {
    first: share((leads) => leads[game.rounds - 1] > 0),
    second: share((leads) => leads[game.rounds - 1] < 0),
    comebacks: share((leads) => leads[0] * leads[game.rounds - 1] < 0),
  };
}

const others = [{ cells: 7 }, { cells: 20 }, { generations: 50 }, { generations: 200 }, { rounds: 3 }];
console.log(`${MATCHES} duels for each figure.\n`);
console.log(
  '| game | equal players: first place wins | second | comebacks | computer beats random cells | random pieces |',
);
console.log('|---|--:|--:|--:|--:|--:|');
for (const change of [{}, ...(process.argv[3] === 'sweep' ? others : [])]) {
  const game = { ...DEFAULT_GAME, ...change };
  const { first, second, comebacks } = series(game, ['computer', 'computer']);
  const wins = ['random cells', 'random pieces'].map((other) => series(game, ['computer', other]).first);
  const figures = [first, second, comebacks, ...wins].map((share) => `${share.toFixed(1)}%`);
  const name = Object.entries(change).flat().reverse().join(' ');
  console.log(`| ${name || 'the default'} | ${figures.join(' | ')} |`);
  const isFair = [first, second].every((share) => share >= 45 && share <= 55);
  if (!name && !(isFair && Math.min(...wins) >= 80)) process.exitCode = 1;
}
