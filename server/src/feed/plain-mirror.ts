// What a client without the feature `planes` gets of a mirror: plane 0 alone, where that evolves by itself.
import type { Algorithm } from '@colife/shared/algorithms/algorithm.ts';
import { decodeEdit, encodeEdit } from '@colife/shared/cells/edit.ts';
import { convertCells, PLAIN } from '@colife/shared/cells/states.ts';
import { encodeState } from '@colife/shared/cells/universe-state.ts';
import type { TimedEdit } from '@colife/shared/protocol/frame.ts';

/** The canonical spellings of two-state rules without B0, other than MAP rules. */
const PLAIN_RULE = /^B(?!0)[-\da-z]*\/S[-\da-z]*[VH]?$/;

/** Null for a change to a rule that such a client does not know. */
const plainForms = new WeakMap<Uint8Array, Uint8Array | null>();

export function mirrorsPlainly({ rule, wrap }: Algorithm): boolean {
  return wrap && PLAIN_RULE.test(rule);
}

export function plainState(universe: Algorithm): Uint8Array {
  if (!universe.colours) return universe.encode();
  return encodeState({ ...universe.header, colours: false, verdict: null, cells: universe.cells().alive() });
}

/** Null if they lead through a rule that such a client does not know. */
export function plainEdits(edits: TimedEdit[]): TimedEdit[] | null {
  const plain: TimedEdit[] = [];
  for (const { generation, edit } of edits) {
    if (!plainForms.has(edit)) plainForms.set(edit, plainForm(edit));
    const form = plainForms.get(edit);
    if (!form) return null;
    plain.push({ generation, edit: form });
  }
  return plain;
}

function plainForm(bytes: Uint8Array): Uint8Array | null {
  const edit = decodeEdit(bytes);
  if (edit.kind === 'rule')
    return PLAIN_RULE.test(edit.rule) ? encodeEdit({ kind: 'rule', rule: edit.rule }) : null;
  return edit.set.kind === 'plain' ? bytes : encodeEdit({ ...edit, set: convertCells(edit.set, PLAIN) });
}
