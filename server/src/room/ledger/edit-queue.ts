import { journalBytesOf } from '@colife/shared/journal-batch.ts';
import type { Landing } from '@colife/shared/protocol/model.ts';
import { type Fault, Refusal } from '@colife/shared/refusal.ts';
import { idOf } from '@colife/shared/time/credit.ts';
import type { EditLimits } from '../../universe/edit-limits.ts';
import { type EditRequest, readsUniverse } from '../../universe/edit-request.ts';
import type { PreparedEntry } from '../../universe/hosted-universe.ts';
import { JournalSpace } from './journal-space.ts';
import type { Ledger, Turn } from './ledger.ts';
import { planToDropFuture } from './plans.ts';
import type { Saver } from './saver.ts';

const BATCH_EDITS = 256;
const BATCH_BYTES = 128 * 1024;
const WAITING_BYTES = 32 * 2 ** 20;
const WAITING_JOBS = 1024;
const REQUEST_OVERHEAD = 256;

/** An author's rights, asked for when their edit has its turn. */
export interface EditGuard {
  /** Throws if they may not edit at all. */
  limits(): EditLimits | undefined;
  charge(cells: number): void;
}

interface Waiting {
  request: EditRequest;
  guard?: EditGuard;
  resolve(landing: Landing): void;
  reject(error: unknown): void;
}

/** A job answers its own caller, also when it fails. */
type Job = (turn: Turn) => Promise<void>;

/**
 * Lands edits between two generations: checked by the engine, then stored, and only then applied, so that
 * nobody ever sees an edit that could still be lost. Edits that arrive meanwhile share the next commit.
 */
export class EditQueue {
  private readonly waiting: (Waiting | Job)[] = [];
  private waitingBytes = 0;
  private waitingJobs = 0;
  private turnRequested = false;
  private readonly space: JournalSpace;

  constructor(
    private readonly ledger: Ledger,
    private readonly saver: Saver,
  ) {
    this.space = new JournalSpace(ledger);
  }

  submit(request: EditRequest, guard?: EditGuard): Promise<Landing> {
    return new Promise((resolve, reject) => {
      if (this.waitingBytes > WAITING_BYTES)
        throw new Refusal('busy', 'The room has too many edits waiting.');
      this.waiting.push({ request, guard, resolve, reject });
      this.waitingBytes += bytesOf(request);
      this.requestTurn();
    });
  }

  /** Gives a job a turn of its own, after the edits that are waiting and before later ones. */
  alone<Value>(job: (turn: Turn) => Promise<Value>): Promise<Value> {
    return new Promise((resolve, reject) => {
      if (this.waitingJobs >= WAITING_JOBS)
        throw new Refusal('busy', 'The room has too many reverts waiting.');
      this.waitingJobs++;
      this.waiting.push((turn) =>
        job(turn)
          .then(resolve, reject)
          .finally(() => this.waitingJobs--),
      );
      this.requestTurn();
    });
  }

  private requestTurn(): void {
    if (this.turnRequested || this.waiting.length === 0) return;
    this.turnRequested = true;
    const landBatch = async (turn: Turn): Promise<void> => {
      const batch = this.takeBatch();
      if (batch.length === 0) await (this.waiting.shift() as Job)(turn);
      else
        await this.land(turn, batch).catch((error) => {
          for (const { reject } of batch) reject(error);
        });
      // Asked for only now, so that a tick that came due meanwhile goes first.
      this.turnRequested = false;
      this.requestTurn();
      await this.saver.upkeep(turn);
    };
    this.ledger.inEditTurn(landBatch).catch(this.ledger.fail);
  }

  private takeBatch(): Waiting[] {
    let bytes = 0;
    let count = 0;
    for (const next of this.waiting) {
      if (typeof next === 'function') break;
      const { request } = next;
      if (count > 0 && (count === BATCH_EDITS || bytes > BATCH_BYTES || readsUniverse(request))) break;
      bytes += bytesOf(request);
      count++;
    }
    this.waitingBytes -= bytes;
    return this.waiting.splice(0, count) as Waiting[];
  }

  private async land(turn: Turn, taken: Waiting[]): Promise<void> {
    const { batch, answers } = await this.prepare(await this.admit(turn, taken));
    const edits = answers.filter((answer) => 'edit' in answer).map(({ cost: _, ...entry }) => entry);
    if (edits.length > 0) {
      const dropping = await planToDropFuture(this.ledger);
      await turn.commit({
        ...dropping,
        changes: [...(dropping?.changes ?? []), { kind: 'edits', edits }],
        apply: (engine) => engine.applyPrepared(),
      });
      this.space.warnIfNearlyFull();
    }
    for (const [index, answer] of answers.entries()) {
      const { guard, resolve, reject } = batch[index];
      if ('edit' in answer) {
        guard?.charge(answer.cost);
        resolve({ generation: answer.generation, id: idOf(answer) });
      } else reject(new Refusal(answer.code, answer.message));
    }
  }

  /** Returns the edits for which the journal has room, and refuses the others. */
  private async admit(turn: Turn, taken: Waiting[]): Promise<Waiting[]> {
    const admitted: Waiting[] = [];
    for (const waiting of taken) {
      try {
        const limits = waiting.guard?.limits();
        await this.space.makeRoomFor(waiting.request.author, turn);
        admitted.push({ ...waiting, request: { ...waiting.request, limits } });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        waiting.reject(error);
      }
    }
    return admitted;
  }

  /** An edit's size is known only once it is prepared. If any passes its author's share, the rest are prepared again. */
  private async prepare(batch: Waiting[]): Promise<{ batch: Waiting[]; answers: (PreparedEntry | Fault)[] }> {
    const { engine, records, clock, settings } = this.ledger;
    const requests = batch.map(({ request }) => ({ coloured: settings.colours, ...request }));
    const answers = await engine.prepare(requests, records.edits.lastId + 1, clock.date());
    const added = new Map<string, number>();
    const within = batch.filter(({ request: { author }, reject }, index) => {
      const answer = answers[index];
      if (!('edit' in answer)) return true;
      const bytes = (added.get(author.id) ?? 0) + journalBytesOf([answer]);
      const refusal = this.space.refusalOf(author, bytes);
      if (refusal) reject(refusal);
      else added.set(author.id, bytes);
      return !refusal;
    });
    return within.length === batch.length ? { batch, answers } : this.prepare(within);
  }
}

function bytesOf(request: EditRequest): number {
  return REQUEST_OVERHEAD + (request.intent === 'edit' ? request.change.length : 0);
}
