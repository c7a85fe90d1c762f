import type { Clock } from '@colife/shared/clock.ts';
import type { ChatLine } from '@colife/shared/protocol/model.ts';
import type { Turns } from '@colife/shared/turns.ts';
import type { PatternNotes, RoomProgress } from '../store/records.ts';
import type { RoomEngine } from '../universe/room-engine.ts';
import type { Archive } from './archive.ts';

/** The part of a room's standing that the engine does not know. */
export interface Standing extends Omit<RoomProgress, 'summary' | 'runMs'> {
  notes: PatternNotes;
  /** Why the room stopped by itself, or what it lost. */
  trouble: string | null;
}

/** What the parts of a room that move its universe have in common. */
export interface Stage {
  readonly clock: Clock;
  readonly engine: RoomEngine;
  readonly archive: Archive;
  /** Whatever changes the universe takes a turn, so that the store sees changes in the engine's order. */
  readonly turns: Turns;
  readonly standing: Standing;
  /** The universe, or whether it runs, has changed. Only a tick is not sudden. */
  changed(sudden: boolean): void;
  announce(news: 'state' | 'task' | ChatLine): void;
  /** Something happened that the room cannot go on from. */
  fail(error: unknown): void;
}

/** Follows a commit with its effect on the engine. If that fails, the two disagree, and the room must reload. */
export async function followCommit(stage: Stage, effect: Promise<unknown>): Promise<void> {
  try {
    await effect;
  } catch (error) {
    stage.fail(error);
    throw error;
  }
}
