import type { TimedEdit } from '@colife/shared/protocol/frame.ts';

const KEPT_BYTES = 2 ** 20;
const EDIT_OVERHEAD = 100;

/** Every edit after the state number `from`. */
export interface RecentEditsRecord {
  from: number;
  edits: (TimedEdit & { stateNumber: number })[];
}

/** The edits that a mirror needs to get from the frame it holds to the present. */
export class RecentEdits {
  private bytes: number;

  constructor(readonly record: RecentEditsRecord) {
    this.bytes = record.edits.reduce((sum, edit) => sum + bytesOf(edit), 0);
  }

  add(stateNumber: number, edit: TimedEdit): void {
    const { record } = this;
    record.edits.push({ ...edit, stateNumber });
    this.bytes += bytesOf(edit);
    if (this.bytes <= KEPT_BYTES) return;
    let dropped = 0;
    while (this.bytes > KEPT_BYTES / 2) {
      const oldest = record.edits[dropped++];
      this.bytes -= bytesOf(oldest);
      record.from = oldest.stateNumber;
    }
    record.edits = record.edits.slice(dropped);
  }

  /** The edits after a state number, or null if some of them are no longer kept. */
  after(held: number): TimedEdit[] | null {
    const { from, edits } = this.record;
    return held < from
      ? null
      : edits.slice(edits.findLastIndex(({ stateNumber }) => stateNumber <= held) + 1);
  }
}

function bytesOf({ edit }: TimedEdit): number {
  return edit.length + EDIT_OVERHEAD;
}
