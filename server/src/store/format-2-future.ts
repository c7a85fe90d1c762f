// Format 2 took a future's edits out of the journal, and found them again in the snapshot that kept them. The end of
// a future without edits was an unlisted snapshot.

import type { Moment } from '@colife/shared/moment.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { timelineOf } from '@colife/shared/time/kept-timeline.ts';
import { stepsFor } from './change-steps.ts';
import { splitOffPieces } from './pieces.ts';
import type { RoomChange, RoomProgress } from './records.ts';
import { parsed, readSnapshot } from './room-reads.ts';
import { applySteps } from './row-steps.ts';
import type { Database } from './tables.ts';

const UNLISTED_END = 'future';

export async function moveFutureIntoJournal(database: Database, roomId: string): Promise<void> {
  const { sql } = database;
  const room = await sql
    .selectFrom('rooms')
    .select('progress')
    .where('id', '=', roomId)
    .executeTakeFirstOrThrow();
  const progress = parsed<RoomProgress>(room.progress);
  if (!progress?.future) return;
  const present = progress.summary.generation;
  const { end, snapshotId } = progress.future;
  const kept = await readSnapshot(database, roomId, snapshotId ?? UNLISTED_END).then(
    ({ state }) => timelineOf(state),
    // A snapshot that is gone or damaged had nothing to give before, either.
    (error) => (error instanceof Refusal ? null : Promise.reject(error)),
  );
  const first = (table: 'journal' | 'checkpoints', order: 'asc' | 'desc'): Promise<Moment | undefined> =>
    sql
      .selectFrom(table)
      .select(['generation', 'sequence'])
      .where('room_id', '=', roomId)
      .orderBy('sequence', order)
      .orderBy('generation', order)
      .limit(1)
      .executeTakeFirst();
  const lastEdit = (await first('journal', 'desc')) ?? (await first('checkpoints', 'asc'));
  const { generation: editedAt = 0, sequence = 0 } = lastEdit ?? {};
  const stored = await sql.selectFrom('reverted').select('id').where('room_id', '=', roomId).execute();
  const revertedIds = new Set(stored.map(({ id }) => id));

  const changes: RoomChange[] = [{ kind: 'drop-snapshot', id: UNLISTED_END }];
  progress.future = null;
  if (end > present) {
    const tail = kept?.journal.filter((entry) => entry.sequence > sequence) ?? [];
    const reverted =
      kept?.reverted.filter(({ id, generation }) => generation > editedAt && !revertedIds.has(id)) ?? [];
    const from = [...tail, ...reverted].reduce(
      (last, { generation }) => Math.min(last, generation - 1),
      present,
    );
    changes.push({ kind: 'edits', edits: tail }, { kind: 'revert', edits: reverted });
    if (kept && snapshotId === null)
      changes.push({ kind: 'checkpoint', checkpoint: { ...kept.end, sequence } });
    progress.future = { from, end, snapshotId };
  }
  const { steps, pieces } = splitOffPieces(changes.flatMap((change) => stepsFor(roomId, change)));
  await applySteps(sql, roomId, [...pieces, ...steps]);
  await sql.updateTable('rooms').set('progress', JSON.stringify(progress)).where('id', '=', roomId).execute();
}
