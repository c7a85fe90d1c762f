// Patterns on their way into and out of a room: files, and the clipboard.

import { Cells } from '@colife/shared/cells/cells.ts';
import type { Box } from '@colife/shared/cells/torus.ts';
import { FORMAT_EXTENSIONS } from '@colife/shared/pattern/format-extensions.ts';
import { plainPattern } from '@colife/shared/pattern/pattern.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { paste } from '../../tools/paste.ts';
import { postFile, request } from '../common/api.ts';
import { copyText, readClipboard } from '../common/clipboard.ts';
import type { Seat } from './seat.ts';

const DOWNLOAD_START_MS = 60_000;

/** Uploads a file and proposes it as the new universe. */
export function loadFile(seat: Seat, file: Blob): Promise<void> {
  const name = file instanceof File ? file.name : 'the pattern';
  return seat.attempt(async () => {
    if (!seat.mayPropose.value) throw new Refusal('forbidden', 'You cannot load a pattern in this room.');
    seat.editor.floating.value = null;
    const show = (progress: number): void => {
      seat.upload.value = { name, progress };
    };
    show(0);
    const sent = postFile<{ uploadId: string; warnings: string[] }>(`${seat.api}/uploads`, file, show);
    const { uploadId, warnings } = await sent.finally(() => (seat.upload.value = null));
    if (warnings.length > 0) seat.notify({ text: warnings.join(' ') });
    await seat.proposeAndShow({ kind: 'load', uploadId });
  });
}

export async function pasteFile(seat: Seat, file: Blob, name = 'Pasted pattern'): Promise<void> {
  const load = seat.mayPropose.value ? (): Promise<void> => loadFile(seat, file) : undefined;
  if (seat.mayDraw.value) return paste(seat.editor, file, name, load);
  seat.notify({
    text: 'You cannot draw in this room.',
    offer: load && { label: 'Load it instead', accept: load },
  });
}

/** For a button. Ctrl+V needs no permission, and comes as a paste event instead. */
export async function pasteFromClipboard(seat: Seat): Promise<void> {
  const text = await readClipboard();
  if (text) await pasteFile(seat, new Blob([text]));
  else seat.dialog.value = { kind: 'paste' };
}

/** Where the browser keeps the clipboard shut, the text is shown to be copied by hand. */
export async function copyOrShow(seat: Seat, text: string, what: string): Promise<void> {
  if (await copyText(text)) seat.notify({ text: `Copied ${what}.` });
  else seat.dialog.value = { kind: 'copy', text };
}

export async function copySelection(seat: Seat): Promise<void> {
  await copyOrShow(seat, await seat.selection.toRle(), 'the selection as RLE');
}

/** Fetched rather than linked, so that a refusal is shown and not saved as the file. */
export async function saveFile(seat: Seat, extension: string, box: Box | null = null): Promise<void> {
  const query = new URLSearchParams(Object.entries(box ?? {}).map(([key, value]) => [key, String(value)]));
  const response = await request(`${seat.api}/pattern.${extension}?${query}`);
  const { name, rule, size } = seat.connection.state;
  const link = document.createElement('a');
  link.href = URL.createObjectURL(await response.blob());
  link.download = `${name}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_START_MS);

  const format = FORMAT_EXTENSIONS[extension];
  if (!format) return;
  const { formatLoss } = await import('@colife/shared/pattern/format-pattern.ts');
  const loss = formatLoss({ ...plainPattern(new Cells()), rule, size: box ? null : size }, format);
  if (loss) seat.notify({ text: loss });
}
