import { checkGenerations } from '../algorithms/algorithm.ts';
import { Cells } from '../cells/cells.ts';
import type { Summary } from '../cells/summary.ts';
import type { Size } from '../cells/torus.ts';
import { decodeState, encodeState } from '../cells/universe-state.ts';
import type { PatternNotes } from '../pattern/pattern.ts';
import { oneLine } from '../protocol/fields.ts';
import { LIMITS } from '../protocol/limits.ts';
import type { Proposal, Speed } from '../protocol/model.ts';
import { counted, workInWords } from '../protocol/wording.ts';
import { grouped, Refusal } from '../refusal.ts';
import { describeRuleChange } from '../rule/cell-format.ts';
import { parseRule } from '../rule/rule.ts';
import { ruleTitle } from '../rule/rule-facts.ts';
import { NAMED_RULES } from '../rule/rule-names.ts';
import { workOf } from './edit-index.ts';
import type { Travel } from './journey.ts';
import {
  choose,
  following,
  type Revision,
  redoing,
  revising,
  rewinding,
  undoing,
  type Whereabouts,
} from './travels.ts';

export interface Pace {
  running: boolean;
  speed: Speed;
}

/** The universe that starts a timeline. */
export interface Seed {
  /** As `encodeState` writes it. */
  state: Uint8Array;
  notes: PatternNotes;
  population: number;
  /** Its summary, if that is already known. */
  summary?: Summary;
}

export type Origin = Seed | { snapshotId: string } | 'present';

/** What a proposal comes to. `advance`, `jump` and `start` leave the universe paused. */
export type Move =
  | { kind: 'pause' }
  | { kind: 'pace'; pace: Partial<Pace> }
  | { kind: 'rule'; rule: string }
  | { kind: 'advance'; to: number }
  | { kind: 'jump'; travel: Travel }
  | { kind: 'revise' | 'replay'; travel: Travel | null }
  /** The old timeline is kept in a snapshot named "Before " + `reason`. With `isSpare`, only while there is space. */
  | { kind: 'start'; from: Origin; reason: string; isSpare?: boolean };

/** A proposal, as it is understood at one moment. */
export interface Intent {
  proposal: Proposal;
  title: string;
  /** The proposal's side effects, in sentences for people. */
  effect?: string;
  move: Move;
  /** For a proposal that is relative to the present, one that will mean the same after time has moved on. */
  fixed?: Proposal;
  /** The edits made after this generation leave the present. */
  dropsAfter?: number;
}

/** What a proposal may refer to. The lookups refuse what is not there. */
export interface Scene extends Whereabouts {
  readonly colours: boolean;
  upload(id: string): Seed;
  snapshotName(id: string): string;
}

/** Every kind of proposal: what it is called, what it does, and when it is refused. */
export function interpret(proposal: Proposal, scene: Scene, playerId: string): Intent {
  const { status, edits } = scene;
  switch (proposal.kind) {
    case 'run':
      return { proposal, title: 'Run', move: { kind: 'pace', pace: { running: true } } };
    case 'pause':
      return { proposal, title: 'Pause', move: { kind: 'pause' } };
    case 'speed': {
      const { delayMs, generationsPerStep, hyperspeed } = proposal;
      const speed = { delayMs, generationsPerStep, ...(hyperspeed && { hyperspeed }) };
      const step = `${hyperspeed ? 'hyperspeed, from ' : ''}${counted(generationsPerStep, 'generation')}`;
      const often = delayMs === 0 ? 'a step, as fast as possible' : `every ${grouped(delayMs)} ms`;
      const title = `Set the speed to ${step} ${often}`;
      return { proposal: { kind: 'speed', ...speed }, title, move: { kind: 'pace', pace: { speed } } };
    }
    case 'step': {
      checkGenerations(status.generation, proposal.generations);
      const title = `Step ${counted(proposal.generations, 'generation')}`;
      return { proposal, title, move: { kind: 'advance', to: status.generation + proposal.generations } };
    }
    case 'rewind': {
      const wanted = 'to' in proposal ? proposal.to : status.generation - proposal.generations;
      if (wanted > status.generation) {
        const present = grouped(status.generation);
        throw new Refusal(
          'bad-request',
          `Generation ${grouped(wanted)} is ahead: the present is ${present}.`,
        );
      }
      const to = Math.max(status.start, wanted);
      const title = `Rewind to generation ${grouped(to)}`;
      return { proposal, title, move: goTo(scene, to), fixed: { kind: 'rewind', to }, dropsAfter: to };
    }
    case 'replay': {
      const to = Math.max(status.start, proposal.to);
      const title = `Replay from generation ${grouped(to)}`;
      const move = {
        kind: 'replay',
        travel: to === status.generation ? null : rewinding(scene, to),
      } as const;
      return { proposal, title, effect: 'The edits land again as it runs.', move, dropsAfter: to };
    }
    case 'restart': {
      const effect = 'The cells stay, and a snapshot keeps their past.';
      return { ...start(proposal, 'Make this the start', 'present', 'making a new start'), effect };
    }
    case 'goto': {
      const { generation, keptFuture } = proposal;
      const title = `Go to generation ${grouped(generation)}`;
      return { proposal, title, move: goTo(scene, generation, keptFuture), dropsAfter: generation };
    }
    case 'rule': {
      const to = parseRule(proposal.rule);
      const effect = describeRuleChange(parseRule(status.rule), to, scene.colours);
      // Most people can read B36/S23, but few know /2/3.
      const named = NAMED_RULES.find(({ rule }) => rule === to.name && !rule.startsWith('B'));
      const change = { kind: 'rule', rule: to.name } as const;
      return {
        proposal: change,
        title: `Change the rule to ${named?.name ?? ruleTitle(to.name)}`,
        ...(effect && { effect }),
        move: change,
      };
    }
    case 'clear':
      return start(
        proposal,
        'Clear the universe',
        emptySeed({ ...status, colours: scene.colours }),
        'clearing',
      );
    case 'round':
      // A room's referee takes it before it comes here.
      throw new Refusal('bad-request', 'A match needs a room with a game.');
    case 'load': {
      const seed = scene.upload(proposal.uploadId);
      const name = oneLine(seed.notes.name?.slice(0, LIMITS.nameLength) ?? '') || 'a pattern';
      return start(proposal, `Load ${name} (${counted(seed.population, 'cell')})`, seed, `loading ${name}`);
    }
    case 'restore': {
      const { snapshotId } = proposal;
      const title = `Restore the snapshot "${scene.snapshotName(snapshotId)}"`;
      return start(proposal, title, { snapshotId }, 'restoring a snapshot');
    }
    case 'revert':
    case 'reinstate':
      return { proposal, ...revise(scene, proposal) };
    case 'undo':
      return { proposal, ...revise(scene, undoing(edits, playerId)) };
    case 'redo':
      return { proposal, ...revise(scene, redoing(edits, playerId)) };
  }
}

export function emptySeed(setting: { rule: string; size: Size; wrap: boolean; colours: boolean }): Seed {
  const { rule, size, wrap, colours } = setting;
  const header = { rule, size, wrap, colours, generation: 0, areal: null, verdict: null };
  const notes = { name: null, author: null, comments: [] };
  return { state: encodeState({ ...header, cells: new Cells() }), notes, population: 0 };
}

/** The same cells at generation 0. Both states are as `encodeState` writes them. */
export function restarted(bytes: Uint8Array): Uint8Array {
  const state = decodeState(bytes);
  if (state.generation % 2 === 1 && parseRule(state.rule).background === 'alternating')
    throw new Refusal(
      'bad-request',
      'Under a rule with B0, only an even generation can be the start. Step once.',
    );
  return encodeState({ ...state, generation: 0, areal: null, verdict: null });
}

function goTo(where: Whereabouts, to: number, keptFuture = false): Move {
  const { generation } = where.status;
  if (to < generation) return { kind: 'jump', travel: rewinding(where, to) };
  const travel = keptFuture && to > generation && following(where, to);
  return travel ? { kind: 'jump', travel } : { kind: 'advance', to };
}

function start(proposal: Proposal, title: string, from: Origin, reason: string): Intent {
  return { proposal, title, move: { kind: 'start', from, reason }, dropsAfter: -1 };
}

function revise(where: Whereabouts, revision: Revision): Omit<Intent, 'proposal'> {
  const choice = choose(where.edits, revision);
  const entries = [...choice.leaveOut, ...choice.putIn.map(({ entry }) => entry)];
  const work = workOf(entries);
  return {
    title: `${revision.kind === 'revert' ? 'Revert' : 'Reinstate'} ${work ? workInWords(work) : counted(0, 'edit')}`,
    move: { kind: 'revise', travel: revising(where, choice) },
    fixed: { kind: revision.kind, edits: entries.map(({ id }) => id) },
  };
}
