import type { Box } from '@colife/shared/cells/torus.ts';
import { briefFromComments } from '@colife/shared/protocol/brief.ts';
import { oneLine } from '@colife/shared/protocol/fields.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type { RoomSettings, Speed } from '@colife/shared/protocol/model.ts';
import type { Seed } from '../../patterns/pattern-jobs.ts';
import type { RoomChange, RoomRecord } from '../../store/records.ts';
import { hashKey, randomHostKey, randomKey } from '../keys.ts';

export const DEFAULT_SPEED: Speed = { delayMs: 50, generationsPerStep: 1 };

export interface NewRoomOptions extends Partial<RoomSettings> {
  running?: boolean;
  speed?: Speed;
  /** The first plot of a grid, in which each newcomer gets one. */
  plots?: Box | null;
}

export interface NewRoom {
  record: RoomRecord;
  /** To be stored together with the record. */
  changes: RoomChange[];
  /** Shown once to the creator; only its hash is kept. */
  hostKey: string;
}

export function newRoom(
  seed: Seed,
  { running = false, speed = DEFAULT_SPEED, plots, colours, ...chosen }: NewRoomOptions,
  now: number,
): NewRoom {
  const hostKey = randomHostKey();
  const record: RoomRecord = {
    id: randomKey(),
    watchId: randomKey(),
    viewId: randomKey(),
    hostKeyHash: hashKey(hostKey),
    createdAt: now,
    settings: {
      name: oneLine(seed.notes.name?.slice(0, LIMITS.titleLength) ?? '') || 'Untitled room',
      policy: 'vote',
      listing: 'unlisted',
      locked: false,
      keepRunning: false,
      ...chosen,
      ...(colours && { colours }),
    },
    progress: {
      summary: seed.summary,
      running,
      speed,
      runMs: 0,
      timeline: 1,
      pastDropped: false,
      fileBrief: briefFromComments(seed.notes.comments),
    },
  };
  const checkpoint = { generation: seed.summary.generation, sequence: 0, state: seed.state };
  const changes: RoomChange[] = [
    { kind: 'new-timeline', notes: seed.notes },
    { kind: 'checkpoint', checkpoint },
  ];
  if (plots) changes.push({ kind: 'document', name: 'areas', value: { list: [], plots, lastPlots: plots } });
  return { record, changes, hostKey };
}
