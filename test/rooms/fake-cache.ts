import type { FetchBroadcast } from '@colife/client/connection/broadcast/broadcast-reader.ts';
import type { Room } from '@colife/server/room/room.ts';
import type { Clock } from '@colife/shared/clock.ts';
import { addressAt, type BroadcastAddress } from '@colife/shared/protocol/broadcast.ts';
import { Refusal } from '@colife/shared/refusal.ts';

/** An answer from long ago, the one that was last given for such an address, none, or none ever. */
export type Mishap = 'stale' | 'repeated' | 'missing' | 'hanging';

const INDEX_MS = 2000;
const FIXED_MS = 20_000;

/** A shared cache between viewers and a room's broadcast, which can be made to misbehave. */
export class FakeCache {
  /** What it has passed on to the room. */
  readonly misses: BroadcastAddress[] = [];
  readonly mishaps = new Set<Mishap>();
  nextMishap: () => Mishap | undefined = () => undefined;
  /** Past its time, an index is given out once more while the next is fetched, however old it is. */
  servesStale = false;
  private readonly hanging: ((error: Error) => void)[] = [];
  private readonly kept = new Map<string, { at: number; answer: Promise<Uint8Array> }>();
  private readonly given = new Map<string, Uint8Array[]>();

  constructor(
    private readonly clock: Clock,
    private readonly room: () => Room,
  ) {}

  /** Ends the requests that hang, and behaves from here on. */
  mend(): void {
    this.nextMishap = () => undefined;
    for (const reject of this.hanging.splice(0)) reject(new Refusal('offline', 'Cut on purpose.'));
  }

  fetchWithin(delayMs: number): FetchBroadcast {
    const travel = () => new Promise<void>((resolve) => this.clock.after(delayMs, resolve));
    return (path, signal) =>
      new Promise((resolve, reject) => {
        signal.addEventListener('abort', () => reject(new Refusal('offline', 'Called off.')));
        travel()
          .then(() => this.answer(path))
          .finally(travel)
          .then(resolve, reject);
      });
  }

  private async answer(path: string): Promise<Uint8Array> {
    const address = addressAt(path);
    if (!address) throw new Error(`${path} is no address.`);
    const earlier = this.given.get(address.kind) ?? [];
    const mishap = earlier.length > 0 ? this.nextMishap() : undefined;
    if (mishap) this.mishaps.add(mishap);
    if (mishap === 'missing') throw new Refusal('unavailable', 'Lost on purpose.');
    if (mishap === 'hanging') return new Promise((_, reject) => this.hanging.push(reject));
    if (mishap) return earlier[mishap === 'stale' ? 0 : earlier.length - 1];

    let entry = this.kept.get(path);
    const stale = this.servesStale ? entry : undefined;
    if (!entry || this.clock.now() - entry.at >= (address.kind === 'index' ? INDEX_MS : FIXED_MS)) {
      this.misses.push(address);
      entry = { at: this.clock.now(), answer: this.room().broadcaster.answer(address, 'cache') };
      this.kept.set(path, entry);
      entry.answer.catch(() => this.kept.delete(path));
    }
    const answer = await (stale ?? entry).answer;
    this.given.set(address.kind, [...earlier, answer].slice(-8));
    return answer;
  }
}
