import { Refusal } from '@colife/shared/refusal.ts';
import { type Call, invoke } from '@colife/shared/remote.ts';
import { MemoryAccount, type SharedAccount } from '../memory/account.ts';
import { type EngineStatus, type Handover, HostedUniverse, type HostingOptions } from './hosted-universe.ts';

export interface EngineCall extends Call {
  /** True if the call must not be refused memory. */
  insists?: boolean;
}

export interface EngineAnswer {
  value: unknown;
  status: EngineStatus;
  /** How long the call kept the worker busy. */
  busyMs: number;
}

export interface Opening extends Omit<HostingOptions, 'memory'> {
  account: SharedAccount;
  insists: boolean;
}

/** The universes of one worker. */
export class EngineHost {
  private readonly hosted = new Map<number, { universe: HostedUniverse; memory: MemoryAccount }>();

  open(id: number, handover: Handover, { account, insists, ...options }: Opening): EngineStatus {
    const memory = new MemoryAccount(account);
    memory.insists = insists;
    const universe = new HostedUniverse(handover, { ...options, memory });
    this.hosted.set(id, { universe, memory });
    return universe.status();
  }

  close(id: number): void {
    this.hosted.get(id)?.universe.dispose();
    this.hosted.delete(id);
  }

  /** A call with a target is for that universe, and any other for the host. */
  answer(call: EngineCall): unknown {
    if (call.target === undefined) return invoke<EngineHost>(this, call);
    const hosted = this.hosted.get(call.target);
    if (!hosted) throw unloaded();
    const { universe, memory } = hosted;
    memory.insists = call.insists ?? false;
    const started = performance.now();
    const value = invoke(universe, call);
    return { value, status: universe.status(), busyMs: performance.now() - started } satisfies EngineAnswer;
  }
}

export function unloaded(): Refusal {
  return new Refusal('unavailable', 'The room is no longer loaded. Try again.');
}
