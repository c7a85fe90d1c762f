// Patterns on their way into and out of a board: files, and the clipboard.

import { emptyCells, paint } from '@colife/shared/cells/states.ts';
import { FORMAT_EXTENSIONS } from '@colife/shared/pattern/format-extensions.ts';
import { plainPattern } from '@colife/shared/pattern/pattern.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import type { JSX } from 'preact';
import type { FilePart } from '../../board/board.ts';
import { copyText, readClipboard } from '../common/clipboard.ts';
import type { DialogBodyProps, DialogContent } from '../common/dialog.tsx';
import { type Answers, Form, Submit } from '../common/fields.tsx';
import { fetchedAhead } from '../common/missing-code.ts';
import { type BoardViewModel, useBoardModel } from './board-view-model.ts';

const DOWNLOAD_START_MS = 60_000;

const pasting = fetchedAhead(() => import('../../tools/paste.ts'));

/** Without this code a file goes on as it is, and the reader says what it lacks. */
function takeIn(model: BoardViewModel, file: Blob, take: (file: File) => void): Promise<Blob | null> {
  return import('./file-intake.tsx').then(
    (code) => code.takeIn(model, file, take),
    () => file,
  );
}

/** Uploads a file and proposes it as the new universe. */
export function loadFile(model: BoardViewModel, file: Blob): Promise<void> {
  const name = file instanceof File ? file.name : 'the pattern';
  return model.page.attempt(async () => {
    if (!model.mayReplace.value) throw new Refusal('forbidden', 'You cannot load a pattern in this room.');
    const whole = await takeIn(model, file, (one) => loadFile(model, one));
    if (!whole) return;
    model.editor.floating.value = null;
    const show = (progress: number): void => {
      model.upload.value = { name, progress };
    };
    show(0);
    const sent = model.files.upload(whole, show);
    const { uploadId, warnings } = await sent.finally(() => (model.upload.value = null));
    if (warnings.length > 0) model.page.notify({ text: warnings.join(' ') });
    await model.proposeAndShow({ kind: 'load', uploadId });
  });
}

/** It is noted among the recent pastes, unless the Patterns panel lists it anyway. */
export async function pasteFile(
  model: BoardViewModel,
  file: Blob,
  name = 'Pasted pattern',
  { isListed = false } = {},
): Promise<void> {
  const load = model.mayReplace.value ? (whole: Blob): Promise<void> => loadFile(model, whole) : undefined;
  if (!model.mayDraw.value) return model.page.notify({ text: 'You cannot draw in this room.' });
  const whole = await takeIn(model, file, (one) => pasteFile(model, one, one.name));
  if (whole) await model.page.attempt(async () => (await pasting()).paste(model.editor, whole, name, load));
  const held = model.editor.floating.value;
  if (isListed || !held || held.file !== whole) return;
  // The person still has what they pasted from, so a failure here loses nothing.
  Promise.all([model.selection.toRle(), import('./own-pieces.ts')])
    .then(([rle, { notePaste }]) => notePaste({ name: held.name, rle }))
    .catch(() => {});
}

/** For a button. Ctrl+V needs no permission, and comes as a paste event instead. */
export async function pasteFromClipboard(model: BoardViewModel): Promise<void> {
  const text = await readClipboard();
  if (text) await pasteFile(model, new Blob([text]));
  else model.page.dialog.value = { title: 'Paste a pattern', Body: PasteByHand };
}

function PasteByHand({ onClose }: DialogBodyProps): JSX.Element {
  const model = useBoardModel();
  const paste = (answers: Answers): void => {
    onClose();
    pasteFile(model, new Blob([answers.text('pattern')]));
  };
  return (
    <Form class="stack" onSubmit={paste}>
      <label class="field">
        <span>RLE, plaintext, Life 1.05 or 1.06, macrocell or an apgcode</span>
        <textarea
          name="pattern"
          rows={6}
          required
          spellcheck={false}
          placeholder="bo$2bo$3o!"
          data-first-focus
        />
      </label>
      <Submit label="Paste" class="primary" />
    </Form>
  );
}

/** Where the browser keeps the clipboard shut, the text is shown to be copied by hand. */
export async function copyOrShow(
  model: BoardViewModel,
  text: string | Promise<string>,
  what: string,
): Promise<void> {
  if (await copyText(text)) model.page.notify({ text: `Copied ${what}.` });
  else model.page.dialog.value = copyByHand(await text);
}

function copyByHand(text: string): DialogContent {
  const Body = (): JSX.Element => (
    <label class="field">
      <span>The browser did not let the page use the clipboard.</span>
      <textarea readOnly rows={8} value={text} data-first-focus />
    </label>
  );
  return { title: 'Copy this text', Body };
}

export function whatIsCopied({ editor }: BoardViewModel): string {
  return `the ${editor.floating.value ? 'floating pattern' : 'selection'} as RLE`;
}

export async function copySelection(model: BoardViewModel): Promise<void> {
  await copyOrShow(model, model.selection.toRle(), whatIsCopied(model));
}

/** Hands a file to the browser's downloads. */
export function offerFile(file: Blob, name: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_START_MS);
}

export async function saveFile(
  model: BoardViewModel,
  extension: string,
  part: FilePart = null,
  name: string = model.board.state.name,
): Promise<void> {
  const file = await model.files.download(extension, part);
  const { rule, size } = model.board.state;
  const { wrap, scores } = model.board.picture;
  offerFile(file, `${name}.${extension}`);

  const format = FORMAT_EXTENSIONS[extension];
  // A snapshot has a rule and a size of its own.
  if (!format || (part && 'snapshot' in part)) return;
  const { formatLoss } = await import('@colife/shared/pattern/format-pattern.ts');
  // The cells are not at hand, so one stands for them all.
  const cells = emptyCells('colours');
  if (scores.some(Boolean)) paint(cells, 0, 0, 0);
  const grid = part ? { size: null } : { size, ...(!wrap && { wrap }) };
  const loss = formatLoss({ ...plainPattern(cells), labels: [...model.board.labels], rule, ...grid }, format);
  if (loss) model.page.notify({ text: loss });
}

/** What `saveFile` can write. */
export const FORMATS: Record<string, string> = {
  rle: 'RLE',
  mc: 'Macrocell',
  cells: 'Plaintext',
  lif: 'Life 1.06',
  png: 'PNG picture',
};
