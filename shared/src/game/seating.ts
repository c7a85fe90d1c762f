// Who plays in a match, in which colour and zone, and who has won it.
import type { Box, Size } from '../cells/torus.ts';
import type { Game, RoundResult, Seat } from '../protocol/game.ts';
import { GAME_LIMITS } from '../protocol/game-limits.ts';
import { COLOUR_COUNT } from '../protocol/limits.ts';
import { counted } from '../protocol/wording.ts';
import { grouped, Refusal } from '../refusal.ts';
import { boardFor, isStandardBoard, layOut } from './zones.ts';

export type Entrant = Pick<Seat, 'playerId' | 'name' | 'colour' | 'computer'> & { total?: number };

export interface Seating {
  seats: Seat[];
  arena: Box;
  /** Of the board to play on. */
  size: Size;
}

/** `board` is the room's start. One that is empty gives way to a board that suits the players, unless its size was chosen and will do. */
export function seatPlayers(game: Game, people: Entrant[], board: { size: Size; isEmpty: boolean }): Seating {
  if (people.length === 0) throw new Refusal('bad-request', 'Nobody is here to play yet.');
  const isDuel = game.goal.kind === 'duel';
  const humans = people.slice(0, GAME_LIMITS.seats);
  const entrants = isDuel ? [...humans, ...computersFor(game, humans)] : humans;
  const colours = [...new Set(entrants.map(({ colour }) => colour))];
  // A duel has at most one zone for each colour there is, so in a crowd a team shares one.
  const sharesZones = isDuel && entrants.length > COLOUR_COUNT;
  const count = sharesZones ? colours.length : entrants.length;
  const suits = !isStandardBoard(game, board.size) && layOut(game, count, board.size);
  const size = board.isEmpty && !suits ? boardFor(game, count) : board.size;
  const layout = layOut(game, count, size);
  if (!layout) {
    const sides = size.map(grouped).join(' x ');
    throw new Refusal('too-large', `A board of ${sides} is too small for ${counted(count, 'zone')}.`);
  }
  const teamSize = (colour: number): number => entrants.filter((each) => each.colour === colour).length;
  const smallestTeam = Math.min(...colours.map(teamSize));
  const seats = entrants.map((entrant, at) => ({
    total: 0,
    ...entrant,
    zone: layout.zones[sharesZones ? colours.indexOf(entrant.colour) : at],
    cells: isDuel
      ? Math.max(1, Math.floor((game.cells * smallestTeam) / teamSize(entrant.colour)))
      : game.cells,
  }));
  return { seats, arena: layout.arena, size };
}

/** `scores` are the live cells of each colour. */
export function duelResults(seats: Seat[], scores: number[]): RoundResult[] {
  const best = Math.max(...seats.map(({ colour }) => scores[colour]));
  return seats.map(({ playerId, colour }) => {
    const score = scores[colour];
    return { playerId, score, met: score > 0 && score === best, why: `has ${counted(score, 'live cell')}` };
  });
}

export function winnersOf(seats: Seat[]): string[] {
  const best = Math.max(...seats.map(({ total }) => total));
  return seats.filter(({ total }) => total > 0 && total === best).map(({ playerId }) => playerId);
}

function computersFor({ computers = 0 }: Game, humans: Entrant[]): Entrant[] {
  const taken = new Set(humans.map(({ colour }) => colour));
  const free = Array.from({ length: COLOUR_COUNT }, (_, colour) => colour).filter((each) => !taken.has(each));
  // Orange comes first, since it is easy to tell from the blues.
  const chosen = free.sort((a, b) => Number(b === 1) - Number(a === 1));
  return chosen.slice(0, Math.max(computers, taken.size === 1 ? 1 : 0)).map((colour, at, all) => ({
    playerId: `computer-${at + 1}`,
    name: all.length > 1 ? `Computer ${at + 1}` : 'Computer',
    colour,
    computer: true,
  }));
}
