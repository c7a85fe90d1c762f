import {
  ClipboardPaste,
  Copy,
  Dices,
  Eraser,
  FlipHorizontal2,
  FlipVertical2,
  Hand,
  type LucideIcon,
  Move,
  Pencil,
  Redo2,
  RotateCcw,
  RotateCw,
  Scissors,
  Slash,
  Square,
  SquareDashed,
  Trash2,
  Undo2,
} from 'lucide-preact';
import type { Tool } from '../../../tools/editor.ts';
import type { Transform } from '../../../tools/piece.ts';
import type { Command } from '../../board/command.ts';
import { copyOrShow, copySelection, pasteFromClipboard, whatIsCopied } from '../../board/transfers.tsx';

const needs = 'drawing';

function tool(name: Tool, label: string, icon: LucideIcon, ...keys: string[]): Command {
  return {
    label,
    icon,
    keys,
    needs: name === 'hand' || name === 'select' ? undefined : needs,
    active: ({ editor }) => editor.tool.value === name,
    run({ editor, caret }) {
      caret.dropDrag();
      editor.floating.value = null;
      editor.tool.value = name;
    },
  };
}

function transform(name: Transform, label: string, icon: LucideIcon, key: string): Command {
  const addsUp = name.endsWith('clockwise');
  return { label, icon, keys: [key], needs, addsUp, run: ({ selection }) => selection.transform(name) };
}

export const TOOLS: Command[] = [
  tool('pencil', 'Pencil', Pencil, 'P'),
  tool('eraser', 'Eraser', Eraser, 'E'),
  tool('line', 'Line', Slash, '/', 'Shift+L'),
  tool('rectangle', 'Rectangle', Square, 'R'),
  tool('select', 'Select', SquareDashed, 'S'),
  tool('hand', 'Pan', Hand, 'H'),
];

export const TRANSFORMS: Command[] = [
  transform('flip-x', 'Flip left to right', FlipVertical2, 'X'),
  transform('flip-y', 'Flip top to bottom', FlipHorizontal2, 'Y'),
  transform('anticlockwise', 'Rotate anticlockwise', RotateCcw, '<'),
  transform('clockwise', 'Rotate clockwise', RotateCw, '>'),
];

export const EDIT = {
  undo: {
    label: 'Undo',
    icon: Undo2,
    keys: ['Ctrl+Z'],
    needs,
    addsUp: true,
    run: ({ editor }) => editor.undo(),
  },
  redo: {
    label: 'Redo',
    icon: Redo2,
    keys: ['Ctrl+Shift+Z', 'Ctrl+Y'],
    needs,
    addsUp: true,
    run: ({ editor }) => editor.redo(),
  },
  selectAll: { label: 'Select all', keys: ['Ctrl+A'], run: ({ selection }) => selection.selectAll() },
  cut: {
    label: 'Cut',
    icon: Scissors,
    keys: ['Ctrl+X'],
    needs,
    run: (model) => model.selection.cut((rle) => copyOrShow(model, rle, whatIsCopied(model))),
  },
  copy: { label: 'Copy', icon: Copy, keys: ['Ctrl+C'], run: copySelection },
  paste: { label: 'Paste', icon: ClipboardPaste, keys: ['Ctrl+V'], needs, run: pasteFromClipboard },
  move: { label: 'Move', icon: Move, keys: ['M'], needs, run: ({ selection }) => selection.lift() },
  clear: {
    label: 'Delete',
    icon: Trash2,
    keys: ['Delete'],
    needs,
    run: ({ selection }) => selection.clear(),
  },
  fill: {
    label: 'Random fill',
    icon: Dices,
    keys: ['%'],
    needs,
    run: ({ selection, density }) => selection.fill(density.value / 100),
  },
  press: { label: 'Use the tool at the caret', keys: ['.'], run: ({ caret }) => caret.press() },
} satisfies Record<string, Command>;
