import type { Player } from '@colife/shared/protocol/model.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import type { Driver } from '@colife/shared/time/driver.ts';
import { takingBack, type Whereabouts } from '@colife/shared/time/travels.ts';
import type { Ledger } from '../ledger/ledger.ts';

/** The room itself, so that no player answers for what it does. */
export const ROOM: Player = { id: '', name: '', colour: 0, host: true };

/** Takes the edits of removed vandals out of the past and the future, and out of every timeline that is restored. */
export class Vandals {
  constructor(
    private readonly ledger: Ledger,
    private readonly where: Whereabouts,
    private readonly driver: Driver,
  ) {}

  /** Reverts all that they drew, and reinstates what they reverted of others. Resolves with how many edits it reverted. */
  async takeBackAllOf(playerIds: string[], title: string, by: string): Promise<number> {
    const value = [...new Set([...this.stillRemoved, ...playerIds])];
    await this.ledger.store({ kind: 'document', name: 'vandals', value });
    return this.takeBack(playerIds, title, { ...ROOM, id: by });
  }

  /** For after a restore, since a snapshot has their edits as they stood. */
  async takeBackAgain(): Promise<void> {
    await this.takeBack(this.stillRemoved, 'Revert the edits of those who were removed', ROOM);
  }

  private get stillRemoved(): string[] {
    const { documents, removed } = this.ledger.records;
    return ((documents.vandals ?? []) as string[]).filter((id) => removed.has(id));
  }

  private async takeBack(playerIds: string[], title: string, by: Player): Promise<number> {
    let reverted = 0;
    const outcome = await this.driver.travel(title, by, () => {
      const travel = takingBack(this.where, playerIds);
      reverted = travel?.leaveOut.length ?? 0;
      return travel;
    });
    if (outcome?.stopped)
      throw new Refusal('busy', "A pause stopped the revert of a vandal's edits. Try again.");
    return reverted;
  }
}
