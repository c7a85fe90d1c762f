import { setImmediate } from 'node:timers/promises';
import { applyWork, claimLost, type Work } from './room-writes.ts';
import type { Growth, Space } from './space.ts';
import type { Database } from './tables.ts';

interface Waiting {
  work: Work;
  resolve(): void;
  reject(error: unknown): void;
}

/** The writes that arrive during one commit share the next, and so one wait for the disk. */
export class GroupCommit {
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
