// A draft, and edits that still wait for the connection, outlast the page. They come back as a draft, since the
// universe may have moved on meanwhile.

import { fromBase64, toBase64 } from '@colife/shared/binary/base64.ts';
import { type CellEdit, decodeEdit, encodeEdit } from '@colife/shared/cells/edit.ts';
import type { LabelChange } from '@colife/shared/pattern/labels.ts';
import { effect } from '@preact/signals';
import { Disposer } from '../../board/disposer.ts';
import { gather } from '../../tools/draft.ts';
import type { Editor } from '../../tools/editor.ts';
import { forget, keysAfter, read, write } from '../common/browser-store.ts';

/** An edit that lands sooner is never stored. */
const STORE_AFTER_MS = 500;

/** This form is stored in browsers, and must stay readable. */
interface Unlanded {
  /** As `encodeEdit` writes it, in base64. */
  edit: string;
  labels: LabelChange;
  /** Some of it had been sent, and was not only drafted. */
  wasSent: boolean;
}

/** Brings back what was left under the board's name, and keeps storing there. Returns how to stop. */
export function keepUnlandedWork(editor: Editor, boardName: () => string): () => void {
  const prefix = (): string => `unlanded.${boardName()}.`;
  // Each page has a key of its own, so that no tab writes over another's draft.
  const page = Math.random().toString(36).slice(2);
  const left = keysAfter(prefix()).map((rest) => prefix() + rest);
  for (const key of left) restore(editor, JSON.parse(read(key) as string));

  let timer: ReturnType<typeof setTimeout> | undefined;
  const store = (): void => {
    clearTimeout(timer);
    const { unlanded, size, sending } = editor;
    const key = prefix() + page;
    for (const old of [key, ...left.splice(0)]) forget(old);
    if (unlanded.length === 0) return;
    const { labels, ...cells } = gather(unlanded, size);
    const edit = toBase64(encodeEdit({ kind: 'cells', ...cells }));
    write(key, JSON.stringify({ edit, labels, wasSent: sending.value.length > 0 } satisfies Unlanded));
  };
  const disposer = new Disposer();
  disposer.add(
    effect(() => {
      clearTimeout(timer);
      timer = setTimeout(store, editor.unlanded.length > 0 ? STORE_AFTER_MS : 0);
    }),
    store,
  );
  addEventListener('pagehide', store, { signal: disposer.signal });
  return () => disposer.dispose();
}

function restore({ draft, notify }: Editor, { edit, labels, wasSent }: Unlanded): void {
  const { set, clear } = decodeEdit(fromBase64(edit)) as CellEdit;
  draft.add({ set, clear, labels });
  draft.on.value = true;
  notify({
    text: wasSent
      ? 'Your last strokes had not landed when you left. They are a draft now: Land puts them in.'
      : 'Your draft is back.',
  });
}
