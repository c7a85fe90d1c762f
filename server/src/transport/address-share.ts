import { grouped, Refusal } from '@colife/shared/refusal.ts';
import { Turns } from '@colife/shared/turns.ts';
import { MEBIBYTE, type MemoryAccount } from '../memory/account.ts';
import type { Requester } from '../memory/requester.ts';
import type { ServerMemory } from '../memory/server-memory.ts';

/** A request that reads or writes a whole pattern. */
export interface Job extends Requester {
  /** Counts a piece of the request's body, before it is kept. */
  receive(bytes: number): Promise<void>;
}

interface WaitingUpload {
  account: MemoryAccount;
  pushedOut(): void;
}

/** A body up to this size is taken however much its address holds, so that a class's small files get through. */
const SMALL_BODY_BYTES = 256 * 1024;

/** What one address has under way, and the uploads of its own that wait in rooms. */
export class AddressShare {
  jobs = 0;
  private bodyBytes = 0;
  /** Oldest first. */
  private readonly uploads = new Set<WaitingUpload>();
  private readonly slices = new Turns();

  constructor(
    private readonly address: string,
    /** For the bodies that are arriving, and again for the uploads that wait. */
    private readonly mostBytes: number,
    private readonly memory: ServerMemory,
    private readonly onUnused: () => void,
  ) {}

  async run<Value>(signal: AbortSignal, work: (job: Job) => Promise<Value>): Promise<Value> {
    const { memory } = this;
    const account = memory.openAccount();
    let received = 0;
    this.jobs++;
    try {
      return await work({
        key: this.address,
        signal,
        reserve: (bytes) => memory.reserve(account, bytes),
        hold: (bytes) => account.count(bytes),
        inTurn: (slice) => this.slices.take(slice),
        keep: (bytes, pushedOut) => this.keep(bytes, pushedOut),
        receive: async (bytes) => {
          received += bytes;
          this.bodyBytes += bytes;
          if (this.bodyBytes > this.mostBytes && received > SMALL_BODY_BYTES) throw this.tooMuch();
          await memory.reserve(account, bytes);
        },
      });
    } finally {
      account.close();
      this.bodyBytes -= received;
      this.jobs--;
      this.noteUse();
    }
  }

  /** The latest upload always stays. */
  private keep(bytes: number, pushedOut: () => void): () => void {
    let total = bytes;
    for (const { account } of this.uploads) total += account.held;
    for (const old of this.uploads) {
      if (total <= this.mostBytes) break;
      total -= old.account.held;
      old.pushedOut();
    }
    const upload = { account: this.memory.openAccount(), pushedOut };
    upload.account.count(bytes);
    this.uploads.add(upload);
    return () => {
      upload.account.close();
      if (this.uploads.delete(upload)) this.noteUse();
    };
  }

  private noteUse(): void {
    if (this.jobs === 0 && this.uploads.size === 0) this.onUnused();
  }

  private tooMuch(): Refusal {
    const limit = `${grouped(this.mostBytes / MEBIBYTE)} MiB`;
    return new Refusal(
      'too-fast',
      `Too much is being uploaded from your address at once: the limit is ${limit}.`,
    );
  }
}
