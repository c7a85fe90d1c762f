import { Crosshair, Download, Film, Trash2, Upload } from 'lucide-preact';
import type { BoardViewModel } from '../../board/board-view-model.ts';
import type { Command } from '../../board/command.ts';
import { loadFile, pasteFile, saveFile } from '../../board/transfers.tsx';
import { chooseFile } from '../../common/file-input.ts';

async function pasteInPlace(model: BoardViewModel, file: File): Promise<void> {
  const before = model.editor.floating.value;
  await pasteFile(model, file, file.name);
  const held = model.editor.floating.value;
  if (!held || held.cells === before?.cells) return;
  if (held.instead) held.instead.accept();
  else model.page.notify({ text: 'This file names no position.' });
}

export const FILES = {
  open: {
    label: 'Load a file',
    icon: Upload,
    keys: ['Ctrl+O'],
    needs: 'replacing',
    run: (model) => chooseFile((file) => loadFile(model, file)),
  },
  pasteInPlace: {
    label: 'Paste a file in place',
    icon: Crosshair,
    needs: 'drawing',
    run: (model) => chooseFile((file) => pasteInPlace(model, file)),
  },
  clear: {
    label: 'Clear the universe',
    icon: Trash2,
    needs: 'replacing',
    run: (model) => model.proposeAndShow({ kind: 'clear' }),
  },
  save: { label: 'Save as RLE', icon: Download, keys: ['Ctrl+S'], run: (model) => saveFile(model, 'rle') },
  gif: {
    label: 'Animated GIF…',
    icon: Film,
    async run({ page }) {
      page.dialog.value = { title: 'Animated GIF', Body: (await import('./gif-dialog.tsx')).GifDialog };
    },
  },
  timeLapse: {
    label: 'Time-lapse…',
    icon: Film,
    async run({ page }) {
      page.dialog.value = { title: 'Time-lapse', Body: (await import('./gif-dialog.tsx')).TimeLapseDialog };
    },
  },
} satisfies Record<string, Command>;
