import { Refusal } from '@colife/shared/refusal.ts';
import { type EngineStatus, HostedUniverse, type Luggage } from './hosted-universe.ts';

export type EngineMethod = keyof HostedUniverse;

export interface EngineAnswer<Value = unknown> {
  value: Value;
  status: EngineStatus;
  /** How long the call kept the worker busy. */
  busyMs: number;
}

/** The universes of one worker. */
export class EngineHost {
  private readonly universes = new Map<number, HostedUniverse>();

  open(id: number, luggage: Luggage, historyBytes: number): EngineStatus {
    const universe = new HostedUniverse(luggage, historyBytes);
    this.universes.set(id, universe);
    return universe.status();
  }

  call(id: number, method: EngineMethod, parameters: unknown[]): EngineAnswer {
    const universe = this.universes.get(id);
    if (!universe) throw new Refusal('unavailable', 'The room is no longer loaded. Try again.');
    const started = performance.now();
    const value = Reflect.apply(universe[method], universe, parameters);
    return { value, status: universe.status(), busyMs: performance.now() - started };
  }

  close(id: number): void {
    this.universes.get(id)?.dispose();
    this.universes.delete(id);
  }
}
