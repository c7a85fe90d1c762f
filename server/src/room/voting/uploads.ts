import { ByteReader } from '@colife/shared/binary/byte-reader.ts';
import { ByteWriter } from '@colife/shared/binary/byte-writer.ts';
import { readStateHeader, writeStateHeader } from '@colife/shared/cells/universe-state.ts';
import { Alarm, type Clock } from '@colife/shared/clock.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { ruleTitle } from '@colife/shared/rule/rule-facts.ts';
import type { Requester } from '../../memory/requester.ts';
import type { Seed } from '../../patterns/pattern-jobs.ts';
import { randomKey } from '../keys.ts';

const KEPT_MS = 15 * 60_000;
const KEPT_BYTES = 64 * 2 ** 20;

interface Upload {
  seed: Seed;
  namesRule: boolean;
  /** The requester's key. */
  sender: string;
  expiry: Alarm;
  release(): void;
}

/** Patterns that have been read and wait for someone to propose loading them. They are not stored. */
export class Uploads {
  private readonly uploads = new Map<string, Upload>();

  constructor(
    private readonly clock: Clock,
    private readonly most: number,
  ) {}

  add({ namesRule, ...seed }: Seed & { namesRule: boolean }, requester: Requester): string {
    const id = randomKey();
    const drop = (): void => this.drop(id);
    const expiry = new Alarm(this.clock, drop);
    expiry.set(KEPT_MS);
    this.uploads.set(id, {
      seed,
      namesRule,
      sender: requester.key,
      expiry,
      release: requester.keep(seed.state.length, drop),
    });
    this.makeSpace(requester.key);
    return id;
  }

  /** A file that names no rule takes the room's, as it is now. */
  seed(id: string, roomRule: string): Seed {
    const upload = this.uploads.get(id);
    if (!upload)
      throw new Refusal('not-found', 'That upload is unknown or has expired. Upload the file again.');
    const { seed, namesRule } = upload;
    return namesRule || seed.summary.rule === roomRule ? seed : withRule(seed, roomRule);
  }

  clear(): void {
    for (const id of this.uploads.keys()) this.drop(id);
  }

  private drop(id: string): void {
    const upload = this.uploads.get(id);
    upload?.expiry.clear();
    upload?.release();
    this.uploads.delete(id);
  }

  /**
   * Drops a sender's oldest uploads to stay within the limits. Each sender has their own, so nobody else's are
   * dropped.
   */
  private makeSpace(sender: string): void {
    const own = [...this.uploads].filter(([, upload]) => upload.sender === sender);
    let bytes = own.reduce((sum, [, { seed }]) => sum + seed.state.length, 0);
    let count = own.length;
    for (const [id, { seed }] of own) {
      if (count <= this.most && (bytes <= KEPT_BYTES || count === 1)) return;
      this.drop(id);
      bytes -= seed.state.length;
      count--;
    }
  }
}

export function withRule<Given extends Seed>(seed: Given, rule: string): Given {
  const reader = new ByteReader(seed.state);
  const writer = new ByteWriter(seed.state.length + 256);
  writeStateHeader(writer, { ...readStateHeader(reader), rule });
  writer.bytes(seed.state.subarray(reader.offset));
  return { ...seed, state: writer.finish(), summary: { ...seed.summary, rule: ruleTitle(rule) } };
}
