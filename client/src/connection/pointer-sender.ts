import { Alarm, type Clock } from '@colife/shared/clock.ts';
import type { Pointer } from '@colife/shared/protocol/model.ts';

const GAP_MS = 66;

/** Sends this player's pointer at once, and then only its latest state every so often. */
export class PointerSender {
  private pointer: Pointer = { cursor: null, selection: null, ghost: null };
  private unsent = false;
  private readonly alarm: Alarm;

  constructor(
    clock: Clock,
    private readonly send: (pointer: Pointer) => void,
  ) {
    this.alarm = new Alarm(clock, () => this.flush());
  }

  update(changes: Partial<Pointer>): void {
    this.pointer = { ...this.pointer, ...changes };
    this.unsent = true;
    if (!this.alarm.isSet) this.flush();
  }

  /** Sends the pointer again, for a new connection. */
  resend(): void {
    if (Object.values(this.pointer).some(Boolean)) this.update({});
  }

  stop(): void {
    this.alarm.clear();
  }

  private flush(): void {
    if (!this.unsent) return;
    this.unsent = false;
    this.send(this.pointer);
    this.alarm.set(GAP_MS);
  }
}
