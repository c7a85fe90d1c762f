import { Turns } from '@colife/shared/turns.ts';
import type { Ledger, SideChange } from './ledger.ts';

/** A small JSON value that a room keeps under a name, and stores whole at every change. */
export class RoomDocument<Value extends object> {
  private readonly queue = new Turns();

  constructor(
    private readonly ledger: Ledger,
    private readonly name: string,
    private readonly empty: Value,
  ) {}

  /** As it is stored. */
  get value(): Readonly<Value> {
    return (this.ledger.records.documents[this.name] as Value | undefined) ?? this.empty;
  }

  /**
   * Changes take turns, so each is given what the one before it stored. One that returns null stores
   * nothing. `alongside` goes into the same commit. Resolves with whether there was a change.
   */
  update(change: (value: Readonly<Value>) => Value | null, ...alongside: SideChange[]): Promise<boolean> {
    return this.queue.take(async () => {
      const value = change(this.value);
      if (value) await this.ledger.store({ kind: 'document', name: this.name, value }, ...alongside);
      return value !== null;
    });
  }
}
