import { Refusal } from '@colife/shared/refusal.ts';
import { type Call, invoke } from '../threads/remote.ts';
import { type EngineStatus, type Handover, HostedUniverse } from './hosted-universe.ts';

export interface EngineAnswer {
  value: unknown;
  status: EngineStatus;
  /** How long the call kept the worker busy. */
  busyMs: number;
}

/** The universes of one worker. */
export class EngineHost {
  private readonly universes = new Map<number, HostedUniverse>();

  open(id: number, handover: Handover, historyBytes: number): EngineStatus {
    const universe = new HostedUniverse(handover, historyBytes);
    this.universes.set(id, universe);
    return universe.status();
  }

  close(id: number): void {
    this.universes.get(id)?.dispose();
    this.universes.delete(id);
  }

  /** A call with a target is for that universe, and any other for the host. */
  answer(call: Call): unknown {
    if (call.target === undefined) return invoke<EngineHost>(this, call);
    const universe = this.universes.get(call.target);
    if (!universe) throw unloaded();
    const started = performance.now();
    const value = invoke(universe, call);
    return { value, status: universe.status(), busyMs: performance.now() - started } satisfies EngineAnswer;
  }
}

export function unloaded(): Refusal {
  return new Refusal('unavailable', 'The room is no longer loaded. Try again.');
}
