import { briefFromComments } from '@colife/shared/protocol/brief.ts';
import { oneLine } from '@colife/shared/protocol/fields.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type { RoomSettings, Speed } from '@colife/shared/protocol/model.ts';
import type { Seed } from '../../patterns/pattern-jobs.ts';
import type { RoomChange, RoomRecord } from '../../store/records.ts';
import { hashKey, randomHostKey, randomKey } from '../keys.ts';

const DEFAULT_SPEED: Speed = { delayMs: 50, generationsPerStep: 1 };

export interface NewRoom {
  record: RoomRecord;
  /** To be stored together with the record. */
  changes: RoomChange[];
  /** Shown once to the creator; only its hash is kept. */
  hostKey: string;
}

export function newRoom(
  seed: Seed,
  options: Partial<RoomSettings> & { running?: boolean },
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
      name: options.name ?? (oneLine(seed.notes.name?.slice(0, LIMITS.titleLength) ?? '') || 'Untitled room'),
      policy: options.policy ?? 'vote',
      listing: options.listing ?? 'unlisted',
      locked: options.locked ?? false,
      keepRunning: options.keepRunning ?? false,
      ...(options.brief !== undefined && { brief: options.brief }),
      ...(options.colours && { colours: true }),
    },
    progress: {
      summary: seed.summary,
      running: options.running ?? false,
      speed: DEFAULT_SPEED,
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
  return { record, changes, hostKey };
}
