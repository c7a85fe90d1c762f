import { checkGenerations } from '@colife/shared/algorithms/algorithm.ts';
import { oneLine } from '@colife/shared/protocol/fields.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type { DroppedWork, Outcome, Player, Proposal } from '@colife/shared/protocol/model.ts';
import { counted } from '@colife/shared/protocol/wording.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import { describeRuleChange } from '@colife/shared/rule/cell-format.ts';
import { parseRule } from '@colife/shared/rule/rule.ts';
import { decodeTimeline } from '@colife/shared/time/kept-timeline.ts';
import { speedOf } from '@colife/shared/time/speed.ts';
import type { PatternJobs } from '../../patterns/pattern-jobs.ts';
import type { EditQueue } from '../ledger/edit-queue.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { Jumps } from '../time/jumps.ts';
import type { PastChange, PastGuard } from '../time/past-guard.ts';
import type { Runner } from '../time/runner.ts';
import type { Effect, ProposalQueue } from './proposal-queue.ts';
import type { RevertProposals } from './revert-proposals.ts';
import type { Uploads } from './uploads.ts';

/** Whether it changes the generation, and so where a rewind that waits behind it starts from. */
const JUMPS: Record<Proposal['kind'], boolean> = {
  run: false,
  pause: false,
  speed: false,
  rule: false,
  revert: false,
  reinstate: false,
  undo: false,
  redo: false,
  step: true,
  rewind: true,
  goto: true,
  clear: true,
  load: true,
  restore: true,
};

/** A proposal that has been checked and can be carried out. */
export interface CheckedProposal {
  proposal: Proposal;
  title: string;
  /** What else it does, in sentences. */
  effect?: string;
  /** Two proposals are the same thing if they share a key. The first key names it, for repeating it. */
  keys: string[];
  /** What doing it again would be called, if its proposer may. */
  repeatTitle?: string;
  /** The room is already as it asks. */
  isRedundant(): boolean;
  /** It is the proposer's own business, or theirs to decide. `quietly` also keeps it out of the chat. */
  needsNoVote?: 'quietly' | 'openly';
  /** What it would take out of the room as it is now. */
  loss?(): Loss;
  carryOut(): Promise<Outcome>;
}

export interface Loss {
  work: DroppedWork | null;
  /** Also a loaded pattern, which is everyone's. */
  start?: boolean;
}

/** Every kind of proposal: what it needs, what it is called and what it does. */
export class Proposals {
  constructor(
    private readonly ledger: Ledger,
    private readonly queue: ProposalQueue,
    private readonly runner: Runner,
    private readonly jumps: Jumps,
    private readonly edits: EditQueue,
    private readonly reverts: RevertProposals,
    private readonly uploads: Uploads,
    private readonly jobs: PatternJobs,
  ) {}

  /** Refuses what cannot be done before anyone is asked to vote on it. */
  check(proposal: Proposal, proposer: Player, guard: PastGuard): CheckedProposal {
    guard.checkKind(proposal.kind);
    const { ledger, queue, runner, jumps, jobs } = this;
    const { engine } = ledger;
    switch (proposal.kind) {
      case 'run': {
        const run = this.queued(proposal, 'Run', () => runner.change({ running: true }));
        return { ...run, isRedundant: () => ledger.standing.running && !queue.busy };
      }
      case 'pause': {
        const isRedundant = (): boolean => !ledger.standing.running && !queue.busy;
        return { proposal, title: 'Pause', keys: ['pause'], isRedundant, carryOut: () => queue.pause() };
      }
      case 'step': {
        checkGenerations(engine.status.generation, proposal.generations);
        const title = `Step ${counted(proposal.generations, 'generation')}`;
        return {
          ...this.queued(proposal, title, () => jumps.step(proposal.generations, title)),
          repeatTitle: title,
        };
      }
      case 'rewind':
        return this.rewind(proposal, proposer, guard);
      case 'goto': {
        jumps.checkReach(proposal.generation);
        const title = `Go to generation ${grouped(proposal.generation)}`;
        const { generation, keptFuture = false } = proposal;
        const checkRights = (): void => {
          // The edits of a kept future come back from a snapshot.
          if (keptFuture && ledger.future?.snapshotId && generation > engine.status.generation)
            guard.checkKind('restore');
          guard.check(this.droppedBy(generation));
        };
        checkRights();
        const goto = this.queued(proposal, title, () => {
          checkRights();
          guard.spend(this.droppedBy(generation));
          return jumps.goTo(generation, title, keptFuture, proposer);
        });
        return { ...goto, loss: () => this.lossAfter(proposal.generation) };
      }
      case 'speed': {
        const speed = speedOf(proposal);
        const pace =
          speed.delayMs === 0 ? 'a step, as fast as possible' : `every ${grouped(speed.delayMs)} ms`;
        const step = `${speed.hyperspeed ? 'hyperspeed, from ' : ''}${counted(speed.generationsPerStep, 'generation')}`;
        return this.queued({ kind: 'speed', ...speed }, `Set the speed to ${step} ${pace}`, () =>
          runner.change({ speed }),
        );
      }
      case 'rule': {
        const to = parseRule(proposal.rule);
        const rule = to.name;
        const effect = describeRuleChange(parseRule(engine.status.rule), to, ledger.settings.colours);
        const change = this.queued({ kind: 'rule', rule }, `Change the rule to ${rule}`, async () => {
          guard.checkKind('rule');
          await this.edits.submit({ intent: 'rule', rule, author: proposer });
        });
        return { ...change, ...(effect && { effect }) };
      }
      case 'clear':
        return this.replacing(proposal, 'Clear the universe', guard, async () => {
          await jumps.startTimeline(await jobs.seed(ledger.setting), 'clearing', proposer);
        });
      case 'load': {
        const seed = this.uploads.seed(proposal.uploadId, engine.status.rule);
        engine.checkFits(seed.state);
        const name = oneLine(seed.notes.name?.slice(0, LIMITS.nameLength) ?? '') || 'a pattern';
        const title = `Load ${name} (${counted(seed.summary.population, 'cell')})`;
        return this.replacing(proposal, title, guard, () =>
          jumps.startTimeline(seed, `loading ${name}`, proposer),
        );
      }
      case 'restore': {
        const { id, name } = ledger.records.snapshots.find(proposal.snapshotId);
        return this.replacing(proposal, `Restore the snapshot "${name}"`, guard, async () => {
          const { state: stored, notes } = await ledger.readSnapshot(id);
          const past = decodeTimeline(stored);
          const state = past?.end.state ?? stored;
          const summary = await jobs.work.summarise(state);
          await jumps.startTimeline(
            { state, notes, summary, warnings: [] },
            'restoring a snapshot',
            proposer,
            { snapshotId: id, past },
          );
        });
      }
      case 'revert':
      case 'reinstate':
      case 'undo':
      case 'redo':
        return this.reverts.check(proposal, guard);
    }
  }

  private rewind(
    proposal: Proposal & { kind: 'rewind' },
    proposer: Player,
    guard: PastGuard,
  ): CheckedProposal {
    const to = 'to' in proposal ? proposal.to : undefined;
    const back = 'generations' in proposal ? (proposal.generations ?? 0) : 0;
    const aim = (): number => {
      const { start, generation } = this.ledger.engine.status;
      if (to === undefined || to <= generation) return Math.max(start, to ?? generation - back);
      throw new Refusal(
        'bad-request',
        `Generation ${grouped(to)} is ahead: the room is at ${grouped(generation)}.`,
      );
    };
    // Behind other jumps, "one back" means one back from where they end, as when a key is held down.
    const floats = this.queue.jumping;
    const fixed = floats ? to : aim();
    const target = (): number => (floats || fixed === undefined ? aim() : fixed);
    const relative = `Rewind ${counted(back, 'generation')}`;
    const title = fixed === undefined ? relative : `Rewind to generation ${grouped(fixed)}`;
    if (fixed !== undefined) guard.check(this.droppedBy(fixed));
    const rewind = this.queued(proposal, title, () => {
      guard.spend(this.droppedBy(target()));
      return this.jumps.rewind(target(), title, proposer);
    });
    const keys = fixed === undefined ? rewind.keys : [...rewind.keys, `rewind ${fixed}`];
    const loss = (): Loss => this.lossAfter(fixed ?? this.ledger.engine.status.generation - back);
    return { ...rewind, keys, loss, repeatTitle: to === undefined ? relative : title };
  }

  private replacing(proposal: Proposal, title: string, guard: PastGuard, effect: Effect): CheckedProposal {
    const loss = (): Loss => ({ ...this.lossAfter(-1), start: this.ledger.records.past.startsWithLife });
    const guarded: Effect = () => {
      guard.checkKind(proposal.kind);
      return effect();
    };
    return { ...this.queued(proposal, title, guarded), loss };
  }

  private droppedBy(rewindTo: number): () => PastChange {
    return () => ({ out: this.ledger.records.edits.standingAfter(rewindTo), back: [] });
  }

  private lossAfter(generation: number): Loss {
    return { work: this.ledger.records.edits.workAfter(generation) };
  }

  private queued(proposal: Proposal, title: string, effect: Effect): CheckedProposal {
    return {
      proposal,
      title,
      keys: [JSON.stringify(proposal)],
      isRedundant: () => false,
      carryOut: () => this.queue.add(effect, JUMPS[proposal.kind]),
    };
  }
}
