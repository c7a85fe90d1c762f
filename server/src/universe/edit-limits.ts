// What a player's role and the protected areas leave of their right to edit. The worker checks it, since only
// there is it known which cells an edit means.

import { cellsInBox } from '@colife/shared/cells/cells-in-box.ts';
import type { Edit } from '@colife/shared/cells/edit.ts';
import type { Box, Size } from '@colife/shared/cells/torus.ts';
import type { Player } from '@colife/shared/protocol/model.ts';
import type { Budget } from '@colife/shared/protocol/people.ts';
import { counted } from '@colife/shared/protocol/wording.ts';
import { grouped, Refusal, waitInWords } from '@colife/shared/refusal.ts';

/** A protected area, as one player meets it. */
export interface Fence {
  box: Box;
  /** The player is one of those who may edit there. */
  own: boolean;
  /** Whose it is, in words. Null for all that lies outside the player's plot. */
  owners: string | null;
}

export interface EditLimits {
  /** The areas that apply, the latest first. */
  fences: Fence[];
  budget: Budget | null;
}

/** Holds the edits of one batch to their authors' limits. */
export class LimitCheck {
  private readonly spent = new Map<string, number>();

  constructor(private readonly size: Size) {}

  /** Returns what the edit takes from a budget: each cell that it asks for, be that alive or not. */
  check({ author, limits }: { author: Player; limits?: EditLimits }, edit: Edit): number {
    if (!limits || edit.kind !== 'cells') return 0;
    const { fences, budget } = limits;
    const asked = edit.clear.occupied().alive().addAll(edit.set.occupied().alive());
    const cost = asked.population();
    for (const fence of fences) {
      const inside = cellsInBox(asked, fence.box, this.size);
      if (inside.population() === 0) continue;
      if (!fence.own) throw fencedOff(fence);
      asked.subtract(inside);
    }
    if (!budget) return 0;
    const spent = this.spent.get(author.id) ?? 0;
    checkBudget(cost, { ...budget, cells: budget.cells - spent });
    this.spent.set(author.id, spent + cost);
    return cost;
  }
}

export function fencedOff({ owners }: Fence): Refusal {
  return new Refusal(
    'protected',
    owners === null
      ? 'That is outside your plot. While plots are on, you can edit only inside it.'
      : `That area is protected: only ${owners} may edit there.`,
  );
}

export function checkBudget(cost: number, { cells, most, perSecond }: Budget): void {
  if (cost <= cells) return;
  const advice =
    cost > most
      ? `A guest may change at most ${grouped(most)} at once.`
      : `You have ${grouped(cells)} left, and enough in ${waitInWords((cost - cells) / perSecond)}.`;
  throw new Refusal('over-budget', `That would change ${counted(cost, 'cell')}. ${advice}`);
}
