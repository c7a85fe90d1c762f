import { GroupCommit } from './group-commit.ts';
import { dropStrayPieces } from './pieces.ts';
import { BYTES_OF_ROOM } from './room-tables.ts';
import { type Claim, isClaimed, planWrite, type Work, type Write } from './room-writes.ts';
import { applySteps, bytesInserted, type RowStep } from './row-steps.ts';
import type { Space } from './space.ts';
import type { Database } from './tables.ts';

/** Stores a write: a small one at once, and a large one piece by piece, in space that it has reserved. */
export class RoomWriter {
  private readonly commits: GroupCommit;
  private readonly largeWrites = new Map<string, Promise<unknown>>();

  constructor(
    private readonly database: Database,
    space: Space,
  ) {
    this.commits = new GroupCommit(database, space);
  }

  write(write: Write): Promise<void> {
    const { work, pieces } = planWrite(this.database, write);
    if (pieces.length === 0) return this.commits.add(work);
    return this.alone(work.claim, async () => {
      try {
        await this.commits.add(await this.storeAhead(work, pieces));
      } catch (error) {
        await this.tidy(work.claim);
        throw error;
      }
    });
  }

  /** Reserves space for the pieces and stores them. Resolves with the work that is left. */
  async storeAhead(work: Work, pieces: RowStep[]): Promise<Work> {
    const nothing: Work = { ...work, columns: {}, steps: [], bytes: 0 };
    await this.commits.add({ ...nothing, columns: { reserving: 1 }, bytes: bytesInserted(pieces) });
    for (const piece of pieces) await this.commits.add({ ...nothing, steps: [piece] });
    return { ...work, columns: { ...work.columns, reserving: 0 } };
  }

  /** Gives back the space of a large write that a crash cut short. */
  recover(claim: Claim): Promise<void> {
    return this.alone(claim, async () => {
      const unfinished = this.database.sql
        .selectFrom('rooms')
        .select('id')
        .where('id', '=', claim.roomId)
        .where('reserving', '=', 1);
      if (await unfinished.executeTakeFirst()) await this.tidy(claim);
    });
  }

  /** A room that is reloaded may still have a write under way, whose pieces must not be taken for strays. */
  private alone({ roomId }: Claim, job: () => Promise<void>): Promise<void> {
    const done = (this.largeWrites.get(roomId) ?? Promise.resolve()).then(job);
    const over: Promise<unknown> = done
      .catch(() => {})
      .then(() => this.largeWrites.get(roomId) === over && this.largeWrites.delete(roomId));
    this.largeWrites.set(roomId, over);
    return done;
  }

  /** If the store fails here too, the room's next load tries again. */
  private async tidy(claim: Claim): Promise<void> {
    const { database } = this;
    await database.sql
      .transaction()
      .execute(async (sql) => {
        const room = sql.updateTable('rooms').where(isClaimed(database, claim));
        if (!(await room.set('reserving', 0).returning('id').executeTakeFirst())) return;
        await applySteps(sql, claim.roomId, [dropStrayPieces(sql, claim.roomId)]);
        await room.set('bytes', BYTES_OF_ROOM).execute();
      })
      .catch(() => {});
  }
}
