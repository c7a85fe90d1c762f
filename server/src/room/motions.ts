import { oneLine } from '@colife/shared/protocol/fields.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type { Proposal } from '@colife/shared/protocol/model.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import { parseRule } from '@colife/shared/rule/rule.ts';
import type { PatternJobs } from '../patterns/pattern-jobs.ts';
import type { Motion } from './assembly.ts';
import type { EditQueue } from './edit-queue.ts';
import type { Move, Moves } from './moves.ts';
import type { Runner } from './runner.ts';
import type { Stage } from './stage.ts';
import type { Uploads } from './uploads.ts';

const JUMPS: ReadonlySet<Proposal['kind']> = new Set(['step', 'rewind', 'clear', 'load', 'restore']);

export interface MotionTools {
  stage: Stage;
  runner: Runner;
  moves: Moves;
  edits: EditQueue;
  uploads: Uploads;
  jobs: PatternJobs;
}

/** Checks a proposal before anyone is asked to vote on it, and says in words what it would do. */
export function draftMotion(proposal: Proposal, tools: MotionTools): Motion {
  const { stage, runner, moves, jobs } = tools;
  const { engine, standing, archive } = stage;
  switch (proposal.kind) {
    case 'run': {
      const motion = queued(proposal, 'Run', moves, () => runner.change({ running: true }));
      return { ...motion, redundant: standing.running && !moves.busy };
    }
    case 'pause': {
      const redundant = !standing.running && !moves.busy;
      return { proposal, title: 'Pause', keys: ['pause'], redundant, carryOut: () => moves.pause() };
    }
    case 'step': {
      const title = `Step ${counted(proposal.generations, 'generation')}`;
      return queued(proposal, title, moves, () => moves.step(proposal.generations, title));
    }
    case 'rewind':
      return draftRewind(proposal, tools);
    case 'speed': {
      const speed = { delayMs: proposal.delayMs, generationsPerStep: proposal.generationsPerStep };
      const pace = speed.delayMs === 0 ? 'a step, as fast as possible' : `every ${grouped(speed.delayMs)} ms`;
      const title = `Set the speed to ${counted(speed.generationsPerStep, 'generation')} ${pace}`;
      return queued(proposal, title, moves, () => runner.change({ speed }));
    }
    case 'rule': {
      const rule = parseRule(proposal.rule).name;
      return queued({ kind: 'rule', rule }, `Change the rule to ${rule}`, moves, async () => {
        await tools.edits.submit({ intent: 'rule', rule });
        stage.announce('state');
      });
    }
    case 'clear':
      return queued(proposal, 'Clear the universe', moves, async () => {
        const { rule, size } = engine.status;
        await moves.startTimeline(await jobs.seed({ rule, size }), 'clearing');
      });
    case 'load': {
      const seed = tools.uploads.seed(proposal.uploadId, engine.status.rule);
      engine.checkFits(seed.state);
      const name = oneLine(seed.notes.name?.slice(0, LIMITS.nameLength) ?? '') || 'a pattern';
      const title = `Load ${name} (${counted(seed.summary.population, 'cell')})`;
      return queued(proposal, title, moves, () => moves.startTimeline(seed, `loading ${name}`));
    }
    case 'restore': {
      const { id, name } = archive.shelf.find(proposal.snapshotId);
      return queued(proposal, `Restore the snapshot "${name}"`, moves, async () => {
        const { state, notes } = await archive.storage.readSnapshot(id);
        const summary = await jobs.work.summarise(state);
        await moves.startTimeline({ state, notes, summary, warnings: [] }, 'restoring a snapshot');
      });
    }
  }
}

function draftRewind(
  proposal: Proposal & { kind: 'rewind' },
  { stage: { engine }, moves }: MotionTools,
): Motion {
  const to = 'to' in proposal ? proposal.to : undefined;
  const back = 'generations' in proposal ? (proposal.generations ?? 0) : 0;
  const aim = (): number => {
    const { start, generation } = engine.status;
    if (to === undefined || to <= generation) return Math.max(start, to ?? generation - back);
    throw new Refusal(
      'bad-request',
      `Generation ${grouped(to)} is ahead: the room is at ${grouped(generation)}.`,
    );
  };
  // Behind other jumps, "one back" means one back from where they end, as when a key is held down.
  const floats = moves.jumping;
  const fixed = floats ? to : aim();
  const target = (): number => (floats || fixed === undefined ? aim() : fixed);
  const title =
    fixed === undefined ? `Rewind ${counted(back, 'generation')}` : `Rewind to generation ${grouped(fixed)}`;
  const motion = queued(proposal, title, moves, () => moves.rewind(target, title));
  return fixed === undefined ? motion : { ...motion, keys: [...motion.keys, `rewind ${fixed}`] };
}

function queued(proposal: Proposal, title: string, moves: Moves, move: Move): Motion {
  return {
    proposal,
    title,
    keys: [JSON.stringify(proposal)],
    redundant: false,
    carryOut: () => moves.enqueue(move, JUMPS.has(proposal.kind)),
  };
}

function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}
