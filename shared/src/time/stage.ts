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
  /** Why nothing can be stored at present, if that is so. */
  readonly storeFailure?: string | null;
  /** Stops a run at once, without a turn. */
  halt(trouble?: string): void;
  /** Notes where the universe stands, and its new pace if it has one. */
  save(pace?: Partial<Pace>): Promise<void>;
  /**
   * Computes for one slice of time. `target` is called when the turn comes, and cancels it by returning null.
   * `sudden` is false for a tick; mirrors are sent any other change sooner.
   */
  advance(target: () => number | null, sudden: boolean): Promise<Fault | null>;
  /**
   * Makes a travel in one long turn, wholly or not at all. `choose` is called when the turn comes. If it returns
   * null, nothing happens and the result is null.
   */
  travel(choose: () => Travel | null, by: Player, watch: Watch): Promise<Outcome | null>;
  setRule(rule: string, by: Player): Promise<unknown>;
  start(move: Move & { kind: 'start' }, by: Player): Promise<void>;
  /** Reports an error that no caller is waiting for. */
  fail(error: unknown): void;
}
