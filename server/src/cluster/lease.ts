import { Alarm, type Clock } from '@colife/shared/clock.ts';
import { OwnedElsewhere, type Ownership } from '../directory/ownership.ts';
import type { Crowds } from '../store/leases.ts';
import type { Claim } from '../store/room-writes.ts';
import type { Store } from '../store/store.ts';

/**
 * This node's lease. The database's clock decides when it ends, and every write checks it there. The node
 * also counts by its own clock, so that it stops showing rooms that it may no longer have.
 */
export class Lease implements Ownership {
  onLost: () => void = () => {};
  private readonly expiry: Alarm;

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
    readonly node: string,
    readonly ms: number,
  ) {
    this.expiry = new Alarm(clock, () => this.onLost());
  }

  get held(): boolean {
    return this.expiry.isSet;
  }

  async start(address: string): Promise<void> {
    const asked = this.clock.now();
    await this.store.call('startLease', this.node, address, this.ms);
    this.extend(asked);
  }

  async renew(status: { leaving: boolean; crowds: Crowds }): Promise<void> {
    const asked = this.clock.now();
    const renewed = await this.store.call('renewLease', { node: this.node, leaseMs: this.ms, ...status });
    if (!this.held) return;
    if (renewed) return this.extend(asked);
    this.expiry.clear();
    this.onLost();
  }

  async drop(): Promise<void> {
    this.expiry.clear();
    await this.store.call('dropLease', this.node);
  }

  async claim({ id }: { id: string }): Promise<Claim> {
    const claim = this.held && (await this.store.call('claimRoom', id, this.node));
    if (!claim) throw new OwnedElsewhere();
    return claim;
  }

  release(claim: Claim): Promise<void> {
    return this.store.call('releaseRoom', claim);
  }

  private extend(asked: number): void {
    this.expiry.set(asked + this.ms - this.clock.now());
  }
}
