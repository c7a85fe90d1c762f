import { Alarm, type Clock } from '@colife/shared/clock.ts';
import type { Player, RepeatRight } from '@colife/shared/protocol/model.ts';
import type { CheckedProposal } from './proposals.ts';

const REPEAT_MS = 30_000;

/** Lets the proposer of a step or rewind that passed do the same again without a ballot, for a while. */
export class RepeatPermit {
  right: RepeatRight | null = null;
  private key = '';
  private readonly expiry: Alarm;

  constructor(
    clock: Clock,
    private readonly changed: () => void,
  ) {
    this.expiry = new Alarm(clock, () => this.withdraw());
  }

  covers(player: Player, { keys }: CheckedProposal): boolean {
    return this.right?.player.id === player.id && this.key === keys[0];
  }

  grant(player: Player, { keys, repeatTitle }: CheckedProposal): void {
    if (repeatTitle === undefined) return;
    this.right = { player, title: repeatTitle };
    [this.key] = keys;
    this.expiry.set(REPEAT_MS);
    this.changed();
  }

  withdrawUnlessFor({ keys }: CheckedProposal): void {
    if (this.key !== keys[0]) this.withdraw();
  }

  withdraw(): void {
    if (!this.right) return;
    this.right = null;
    this.expiry.clear();
    this.changed();
  }
}
