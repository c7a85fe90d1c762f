import type { Clock } from '../clock.ts';
import type { Outcome, Player } from '../protocol/model.ts';
import type { Fault } from '../refusal.ts';
import type { Travel } from './journey.ts';
import type { Move, Pace, Scene } from './moves.ts';
import type { Progress } from './time-machine.ts';

/** Calls `slice` until the work is done or stopped. */
export type Watch = (slice: () => Promise<Progress>) => Promise<Outcome>;

/**
 * Where a time machine stands: in a room, which stores each change before it shows, or on a private board.
 * The calls that change something take turns with each other and with edits. After each change, the stage has its
 * runner `reconsider`.
 */
export interface Stage extends Scene {
  readonly clock: Clock;
  readonly pace: Readonly<Pace>;
  /** While there is one, nothing can be stored. */
  readonly storeFailure?: string | null;
  /** Stops a run at once, without a turn. */
  halt(trouble?: string): void;
  /** Notes where the universe stands, and its new pace if it has one. */
  save(pace?: Partial<Pace>): Promise<void>;
  /** Computes for one slice of time. `target` is asked when the turn comes; null calls it off. Only a tick is not `sudden`. */
  advance(target: () => number | null, sudden: boolean): Promise<Fault | null>;
  /** One long turn, which changes all or nothing. `choose` is asked when that comes; null calls it off, and is the answer. */
  travel(choose: () => Travel | null, by: Player, watch: Watch): Promise<Outcome | null>;
  setRule(rule: string, by: Player): Promise<unknown>;
  start(move: Move & { kind: 'start' }, by: Player): Promise<void>;
  /** For what goes wrong with nobody waiting. */
  fail(error: unknown): void;
}
