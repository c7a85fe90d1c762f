// What builders do with the piece in hand or the selection, beyond moving it.

import {
  Binoculars,
  ChevronLeft,
  ChevronRight,
  ChevronsLeft,
  ListOrdered,
  LocateFixed,
  MapPin,
  MessageSquareCode,
  NotebookPen,
  ScanSearch,
} from 'lucide-preact';
import type { FunctionComponent } from 'preact';
import type { BoardViewModel } from '../../board/board-view-model.ts';
import type { Command } from '../../board/command.ts';
import { copyOrShow } from '../../board/transfers.tsx';
import { lazy } from '../../common/lazy.tsx';

const needs = 'drawing';

function toggleLookAhead({ editor, page }: BoardViewModel): void {
  const { lookAhead } = editor;
  lookAhead.on.value = !lookAhead.on.value;
  if (lookAhead.on.value && !editor.floating.value)
    page.notify({ text: 'Pick up or paste a pattern, to see what it would become.' });
}

/** With nothing selected or in hand, the whole universe. */
function copyForForum(model: BoardViewModel): Promise<void> {
  const { editor, selection, files } = model;
  const rle =
    editor.floating.value || editor.selection.value
      ? selection.toRle()
      : files.download('rle', null).then((file) => file.text());
  return copyOrShow(
    model,
    rle.then((text) => `[code]\n${text}[/code]\n`),
    'it for a forum',
  );
}

export const PIECE = {
  stepBack: {
    label: 'Earlier phase',
    icon: ChevronLeft,
    keys: ['{'],
    needs,
    addsUp: true,
    run: ({ selection }) => selection.step(-1),
  },
  step: {
    label: 'Next phase',
    icon: ChevronRight,
    keys: ['}', 'Ctrl+Space'],
    needs,
    addsUp: true,
    run: ({ selection }) => selection.step(1),
  },
  stepBy: {
    label: 'Step it by…',
    icon: ChevronsLeft,
    keys: ['Shift+U'],
    needs,
    async run({ page }) {
      page.dialog.value = {
        title: 'Step it by itself',
        Body: (await import('./step-dialog.tsx')).StepDialog,
      };
    },
  },
  findPlace: {
    label: 'Find a place',
    icon: LocateFixed,
    keys: ['Shift+J'],
    needs,
    run: async ({ editor }) => (await import('../../../tools/find-place.ts')).findPlace(editor),
  },
  lookAhead: {
    label: 'Look ahead',
    icon: Binoculars,
    keys: ['J'],
    needs,
    active: ({ editor }) => editor.lookAhead.on.value,
    run: toggleLookAhead,
  },
  draft: {
    label: 'Gather a draft',
    icon: NotebookPen,
    keys: ['Shift+D'],
    needs,
    active: ({ editor }) => editor.draft.on.value,
    run: ({ editor }) => (editor.draft.on.value = !editor.draft.on.value),
  },
  identify: {
    label: 'Identify',
    icon: ScanSearch,
    keys: ['Q'],
    run: async (model) => (await import('./findings.tsx')).showIdentity(model),
  },
  census: {
    label: 'Count the objects',
    icon: ListOrdered,
    keys: ['Shift+Q'],
    run: async (model) => (await import('./findings.tsx')).showCensus(model),
  },
  label: {
    label: 'Add a label…',
    icon: MapPin,
    keys: ['Shift+P'],
    needs,
    run: async (model) => (await import('./labels.tsx')).editLabel(model),
  },
  forum: { label: 'Copy for a forum', icon: MessageSquareCode, keys: ['Shift+C'], run: copyForForum },
} satisfies Record<string, Command>;

export const LabelList: FunctionComponent = lazy(async () => (await import('./labels.tsx')).LabelList);
