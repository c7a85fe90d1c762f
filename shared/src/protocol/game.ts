// A room's game, and the rounds in which it is played.
import type { Box } from '../cells/torus.ts';

export type CellList = [x: number, y: number][];

export type Goal =
  /** The entries share the board, and each colour scores its live cells. Every other goal judges each entry alone. */
  | { kind: 'duel' }
  | { kind: 'still-life' | 'oscillator' | 'spaceship' | 'extinct' }
  | { kind: 'becomes'; apgcode: string }
  /** The entry is what the given cells will be after the game's generations. */
  | { kind: 'predict' }
  /** With `least`, only a score of so much meets it. */
  | { kind: 'longest-life' | 'most-cells'; least?: number };

export interface Game {
  goal: Goal;
  /** The most that one entry may have. */
  cells: number;
  /** To make an entry in. */
  seconds: number;
  /** How far a round runs. */
  generations: number;
  rounds: number;
  /** Of a zone. By default it grows with `cells`. */
  side?: number;
  /** In a challenge: cells that run along with every entry, counted from its zone's corner. */
  given?: CellList;
  /** In a duel: computer players. There is one anyway if all who play have one colour. */
  computers?: number;
  /** False for a teacher, who only looks on. */
  hostPlays?: boolean;
}

/** One player's place in a match. */
export interface Seat {
  playerId: string;
  name: string;
  colour: number;
  zone: Box;
  /** Their budget. It is less than the game's in a team that is larger than another. */
  cells: number;
  /** Their scores so far, added up. */
  total: number;
  computer?: true;
}

export interface RoundResult {
  playerId: string;
  score: number;
  /** In a duel: no colour did better. */
  met: boolean;
  /** In words, such as "dies at generation 14". */
  why: string;
}

/** A round as everyone is told of it. It holds no entry. */
export interface PublicRound {
  /** Counts the room's matches. */
  match: number;
  /** From 1. */
  number: number;
  phase: 'placing' | 'running' | 'over';
  /** Until it closes, or until the next round begins. Counted from when this was sent. */
  remainingMs: number;
  /** The ids of the players whose entries are in. */
  ready: string[];
  /** Null until it is over. */
  results: RoundResult[] | null;
  seats: Seat[];
  /** The part of the universe in which it is played. */
  arena: Box;
  /** The ids of those with the highest total, if that is more than 0. Null until the match has ended. */
  winners: string[] | null;
}

export interface Round extends PublicRound {
  /** Null for someone who only watches. */
  zone: Box | null;
}

/** A line of the host's table. */
export interface ResultRow extends RoundResult {
  round: number;
  name: string;
  /** Counted from the zone's corner. */
  entry: CellList;
}

/** What a match was, and each round of it that has been scored. */
export interface ResultTable {
  match: number;
  /** The numbers of all matches whose tables the room keeps, oldest first. */
  matches: number[];
  game: Game;
  rows: ResultRow[];
}
