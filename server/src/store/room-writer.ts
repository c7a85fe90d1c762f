import { setImmediate } from 'node:timers/promises';
import { dropStrayPieces } from './pieces.ts';
import { BYTES_OF_ROOM } from './room-tables.ts';
import {
  applyWork,
  type Claim,
  claimLost,
  isClaimed,
  planWrite,
  type Work,
  type Write,
} from './room-writes.ts';
import { applySteps, bytesInserted, type RowStep } from './row-steps.ts';
import type { Growth, Space } from './space.ts';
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

interface Waiting {
  work: Work;
  resolve(): void;
  reject(error: unknown): void;
}

/** The writes that arrive during one commit share the next, and so one wait for the disk. */
class GroupCommit {
  private waiting: Waiting[] = [];
  private flushing = false;

  constructor(
    private readonly database: Database,
    private readonly space: Space,
  ) {}

  add(work: Work): Promise<void> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ work, resolve, reject });
      if (!this.flushing) void this.flush();
    });
  }

  private async flush(): Promise<void> {
    this.flushing = true;
    while (this.waiting.length > 0) {
      // SQLite never yields to the event loop, where the other rooms' writes are waiting.
      await setImmediate();
      await this.commit(this.waiting.splice(0));
    }
    this.flushing = false;
  }

  private async commit(group: Waiting[]): Promise<void> {
    const growths: (Growth | null)[] = [];
    try {
      await this.database.sql.transaction().execute(async (sql) => {
        for (const { work } of group) growths.push(await applyWork(sql, this.database, work));
        for (const growth of growths) if (growth) await this.space.check(sql, growth);
      });
    } catch (error) {
      // One room's write may be at fault. Should the commit have taken effect, the revisions will show it.
      if (group.length > 1) await Promise.all(group.map((member) => this.commit([member])));
      else group[0].reject(error);
      return;
    }
    for (const [index, member] of group.entries()) {
      if (growths[index]) member.resolve();
      else member.reject(claimLost());
    }
  }
}
