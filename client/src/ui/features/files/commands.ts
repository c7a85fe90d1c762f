import { Download, Film, Upload } from 'lucide-preact';
import type { Command } from '../../board/command.ts';
import { loadFile, saveFile } from '../../board/transfers.tsx';
import { chooseFile } from '../../common/file-input.ts';

export const FILES = {
  open: {
    label: 'Load a file',
    icon: Upload,
    keys: ['Ctrl+O'],
    needs: 'replacing',
    run: (model) => chooseFile((file) => loadFile(model, file)),
  },
  save: { label: 'Save as RLE', icon: Download, keys: ['Ctrl+S'], run: (model) => saveFile(model, 'rle') },
  gif: {
    label: 'Animated GIF…',
    icon: Film,
    async run({ page }) {
      page.dialog.value = { title: 'Animated GIF', Body: (await import('./gif-dialog.tsx')).GifDialog };
    },
  },
} satisfies Record<string, Command>;
