import type { Algorithm } from '@colife/shared/algorithms/algorithm.ts';
import { type Edit, encodeEdit } from '@colife/shared/cells/edit.ts';
import type { RevertedEdit } from '@colife/shared/moment.ts';
import type { PatternNotes } from '@colife/shared/pattern/pattern.ts';
import type { Landing } from '@colife/shared/protocol/model.ts';
import { ruleTitle } from '@colife/shared/rule/rule-facts.ts';
import { idOf, withCredit } from '@colife/shared/time/credit.ts';
import { EditIndex } from '@colife/shared/time/edit-index.ts';
import type { LooseEdit, Travel } from '@colife/shared/time/journey.ts';
import { checkpointsOf, encodeTimeline, timelineOf } from '@colife/shared/time/kept-timeline.ts';
import { TimeMachine } from '@colife/shared/time/time-machine.ts';
import { privateMemory } from './private-memory.ts';

/** A private edit has no author, so of a credit it needs little more than the id. */
const UNCREDITED = { author: null, time: null, box: null, added: 0, removed: 0 };

/** This form is stored in browsers, and must stay readable. */
export interface SavedTimeline {
  /** As `timelineOf` reads it. */
  bytes: Uint8Array;
  notes: PatternNotes;
  lastId: number;
  /** Format 2 had no `at`, and listed the next one to redo last. */
  undone?: (LooseEdit & Partial<RevertedEdit>)[];
  /** Format 2 had no `from`. */
  future?: { from?: number; end: number; edits: LooseEdit[] } | null;
}

/** A time machine together with what a room keeps outside its worker: the edit index and the notes. */
export class PrivateTimeline extends TimeMachine {
  readonly edits: EditIndex;
  notes: PatternNotes;

  constructor({ bytes, notes, lastId, undone = [], future }: SavedTimeline) {
    const kept = timelineOf(bytes);
    const { end, graph } = kept;
    const tail = (future?.edits ?? []).map((edit, index) => ({
      ...edit,
      sequence: end.sequence + index + 1,
    }));
    const journal = [...kept.journal, ...tail];
    super({ record: { checkpoints: checkpointsOf(kept), journal }, graph }, privateMemory());
    this.notes = notes;
    this.edits = new EditIndex(lastId, () => this.universe.size);
    this.edits.follow({ kind: 'edits', edits: journal });
    this.edits.follow({
      kind: 'revert',
      edits: undone.map((edit, index) => ({ by: '', at: lastId + index + 1, ...edit })),
    });
    const beforeTail = Math.min(end.generation, (tail[0]?.generation ?? Number.POSITIVE_INFINITY) - 1);
    this.edits.future = future ? { from: future.from ?? beforeTail, end: future.end } : null;
  }

  get universe(): Algorithm {
    return this.timeline.universe;
  }

  land(edit: Edit): Landing {
    const { edits } = this;
    const { generation, sequence } = this.timeline;
    const id = edits.lastId + 1;
    const entry = withCredit(
      { ...UNCREDITED, id, ...(edit.kind === 'rule' && { rule: ruleTitle(edit.rule) }) },
      encodeEdit(edit),
    );
    this.edit(entry, edit);
    for (const change of edits.changesToDropFuture({ generation, sequence })) edits.follow(change);
    edits.follow({ kind: 'edits', edits: [{ generation, sequence: sequence + 1, edit: entry }] });
    edits.future = null;
    return { generation, id };
  }

  /** Makes the end of a finished travel the present. */
  arrive(id: number, travel: Travel): void {
    const changes = this.edits.changesFor(travel, this.result(id), this.status(), '');
    this.adopt(id);
    for (const change of changes) this.edits.follow(change);
    this.edits.future = travel.future;
  }

  save(): SavedTimeline {
    const { timeline, notes, edits } = this;
    const bytes = encodeTimeline({
      start: timeline.firstCheckpoint,
      end: timeline.checkpoint(),
      journal: timeline.entriesAfter(0),
      reverted: [],
      graph: this.graph(),
    });
    // Copies, as a view would drag its whole batch along into storage.
    const tail = this.present.tail.map((entry) => ({ ...entry, id: idOf(entry), edit: entry.edit.slice() }));
    const undone = edits.allReverted.map(({ entry: _, ...edit }) => edit);
    return {
      bytes,
      notes,
      lastId: edits.lastId,
      undone,
      future: edits.future && { ...edits.future, edits: tail },
    };
  }
}
