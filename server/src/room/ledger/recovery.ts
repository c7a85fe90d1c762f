import type { JournalBatch } from '@colife/shared/journal-batch.ts';
import { type Checkpoint, momentOf, type RevertedEdit } from '@colife/shared/moment.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import type { RoomChange, StoredRoom } from '../../store/records.ts';
import type { RoomEngine } from '../../universe/room-engine.ts';

export interface Recovered {
  /** What the store holds once `repairs` are committed. The journal may begin before the first checkpoint. */
  checkpoints: Checkpoint[];
  journal: JournalBatch[];
  reverted: RevertedEdit[];
  repairs: RoomChange[];
  /** What could not be recovered, in words. */
  loss: string | null;
}

/** Brings the engine to where the room stood, from its last sound checkpoint and the journal after it. */
export async function recover(stored: StoredRoom, engine: RoomEngine): Promise<Recovered> {
  const { summary, future = null } = stored.record.progress;
  // The end of a future is a checkpoint too, which lies ahead.
  const isBehind = ({ generation }: Checkpoint): boolean => !future || generation <= summary.generation;
  const last = stored.checkpoints.findLast(isBehind);
  if (!last)
    throw new Refusal('damaged', "This room's stored universe is damaged, and there is no earlier copy.");
  const lastDamagedEdit = stored.damagedEdits.at(-1)?.sequence ?? 0;
  // The past can be replayed only from a checkpoint that no damaged edit follows.
  const sound = stored.checkpoints.filter(({ sequence }) => sequence >= lastDamagedEdit);
  const isWhole = sound.includes(last);
  const checkpoints = isWhole ? sound : [last];
  const [first] = checkpoints;
  const { journal } = stored;

  // The graph is stored only now and then, so it may show a future that an edit has replaced.
  const graph = future ? stored.graph : { ...stored.graph, future: undefined };
  await engine.open({ checkpoints: checkpoints.filter(isBehind), batches: journal, journal: [] }, graph);
  await engine.catchUp(summary.generation, future);
  if (!isWhole) return startAfresh(stored, engine);

  const repairs: RoomChange[] = [];
  if (stored.damaged.length > 0) repairs.push({ kind: 'drop-checkpoints', moments: stored.damaged });
  const lostStart =
    first !== stored.checkpoints[0] ||
    lastDamagedEdit > 0 ||
    stored.damaged.some(
      ({ generation, sequence }) => generation < first.generation || sequence < first.sequence,
    );
  if (!lostStart) return { checkpoints, journal, reverted: stored.reverted, repairs, loss: null };
  repairs.push({ kind: 'drop-before', moment: momentOf(first) });
  const loss = `The stored past before generation ${grouped(first.generation)} was damaged and is gone.`;
  return { checkpoints, journal, reverted: stored.reverted, repairs, loss };
}

/** An edit after the last checkpoint is lost, so the journal no longer leads here: the present is a new start. */
async function startAfresh(stored: StoredRoom, engine: RoomEngine): Promise<Recovered> {
  const checkpoint = { ...(await engine.universe.checkpoint()), sequence: 0 };
  await engine.open({ checkpoints: [checkpoint], journal: [] }, { points: [], edits: [] });
  const at = stored.damagedEdits[stored.damagedEdits.length - 1].generation;
  return {
    checkpoints: [checkpoint],
    journal: [],
    reverted: [],
    repairs: [
      { kind: 'new-timeline', notes: stored.notes },
      { kind: 'checkpoint', checkpoint },
    ],
    loss: `A stored edit of generation ${grouped(at)} was damaged. The room goes on without it.`,
  };
}
