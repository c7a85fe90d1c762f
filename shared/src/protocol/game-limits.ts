import type { Game } from './game.ts';

export const GAME_LIMITS = {
  cells: 1024,
  seconds: 3600,
  generations: 10_000,
  rounds: 50,
  leastSide: 8,
  side: 32,
  /** Whoever comes after so many watches. */
  seats: 200,
} as const;

/** `pnpm bench duels` measures these beside other choices. */
export const DEFAULT_GAME: Game = {
  goal: { kind: 'duel' },
  cells: 12,
  seconds: 30,
  generations: 100,
  rounds: 5,
};
