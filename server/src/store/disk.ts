import { randomBytes } from 'node:crypto';
import { appendFileSync, rmSync, statfsSync, statSync } from 'node:fs';
import { join } from 'node:path';

/**
 * The disk under a data folder. SQLite must write its log even to delete, so a file of no other use holds
 * some space for the day when the disk is full.
 */
export class Disk {
  private readonly spare: string;

  constructor(
    private readonly folder: string,
    private readonly databaseFile: string,
  ) {
    this.spare = join(folder, 'colife.spare');
  }

  measure(): { used: number; free: number } {
    const { bavail, bsize } = statfsSync(this.folder);
    return { used: sizeOf(this.databaseFile), free: bavail * bsize };
  }

  /** Of a disk that is nearly full, it takes only a part. */
  keepSpare(bytes: number): void {
    const held = sizeOf(this.spare);
    const missing = Math.floor(Math.min(bytes, (this.measure().free + held) / 4)) - held;
    try {
      // Some file systems compress zeros away.
      if (missing > 0) appendFileSync(this.spare, randomBytes(missing));
    } catch (error) {
      if (!isDiskFull(error)) throw error;
    }
  }

  releaseSpare(): void {
    rmSync(this.spare, { force: true });
  }
}

export function isDiskFull(error: unknown): boolean {
  return ['SQLITE_FULL', '53100', 'ENOSPC', 'EDQUOT'].includes((error as { code: string }).code);
}

function sizeOf(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.size ?? 0;
}
