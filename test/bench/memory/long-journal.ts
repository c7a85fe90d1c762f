import { patternWork } from '@colife/server/patterns/pattern-work.ts';
import { newRoom } from '@colife/server/room/ledger/new-room.ts';
import { ClaimedRoom } from '@colife/server/store/claimed-room.ts';
import { openDatabase } from '@colife/server/store/open-database.ts';
import { connectionTo, OPERATIONS } from '@colife/server/store/operations.ts';
import type { Store } from '@colife/server/store/store.ts';
import { openUniverse } from '@colife/shared/algorithms/open-universe.ts';
import { Cells } from '@colife/shared/cells/cells.ts';
import { type CellEdit, encodeEdit } from '@colife/shared/cells/edit.ts';
import type { JournalEntry } from '@colife/shared/moment.ts';
import { withCredit } from '@colife/shared/time/credit.ts';

const EDITS_A_COMMIT = 5000;
/** A room takes a checkpoint after about so many small edits, and replays those that follow the last. */
const EDITS_A_CHECKPOINT = 35_000;
const AUTHOR = { id: 'a'.repeat(12), name: 'A patient player', colour: 0, host: false };

/** Stores a room of so many strokes of 12 cells, as a server would have, which takes minutes. Returns its id. */
export async function storeLongJournal(
  folder: string,
  edits: number,
): Promise<{ id: string; bytes: number }> {
  const database = await openDatabase({ folder });
  const connection = connectionTo(database);
  // Without the store's thread, which cannot start from source here.
  const store = {
    call: (name, ...parameters) => Reflect.apply(OPERATIONS[name], null, [connection, ...parameters]),
  } as Store;
  const seed = patternWork.seed({}, 0);
  const { record, changes } = newRoom(seed, {}, Date.now());
  await store.call('createRoom', { record, changes }, 1);
  const storage = new ClaimedRoom(store, { roomId: record.id, tenure: 0, node: null });
  await storage.load();
  const universe = openUniverse(seed.state);
  const entries: JournalEntry[] = [];
  for (let sequence = 1; sequence <= edits; sequence++) {
    const box = { x: (sequence % 500) * 4, y: Math.floor(sequence / 500) * 12, width: 1, height: 12 };
    const set = Cells.fromCells(Array.from({ length: 12 }, (_, row) => [box.x, box.y + row]));
    const edit: CellEdit = { kind: 'cells', clear: new Cells(), set };
    const credit = { id: sequence, time: Date.now(), author: AUTHOR, added: 12, removed: 0, box };
    universe.apply(edit);
    entries.push({ generation: 0, sequence, edit: withCredit(credit, encodeEdit(edit)) });
    if (sequence % EDITS_A_COMMIT === 0 || sequence === edits) {
      await storage.commit([{ kind: 'edits', edits: entries.splice(0) }]);
    }
    if (sequence % EDITS_A_CHECKPOINT === 0) {
      await storage.commit([
        { kind: 'checkpoint', checkpoint: { generation: 0, sequence, state: universe.encode() } },
      ]);
    }
  }
  const bytes = await storage.bytesToLoad();
  await database.close();
  return { id: record.id, bytes };
}
