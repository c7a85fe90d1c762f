// What can be done with the floating piece, or else with the selection, which a floating piece hides.
// Cells are read from the board, so all of it works at any zoom.

import type { Cells } from '@colife/shared/cells/cells.ts';
import type { Box } from '@colife/shared/cells/torus.ts';
import { cropLabels, type Label } from '@colife/shared/pattern/labels.ts';
import { plainPattern } from '@colife/shared/pattern/pattern.ts';
import { randomCells } from '@colife/shared/pattern/transform.ts';
import { writeRle } from '@colife/shared/pattern/write/write-rle.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import { pushedInside } from './edges.ts';
import type { Editor, Floating } from './editor.ts';
import { lift, readBox, removal } from './lifting.ts';
import { inPlace, type Transform, transformed } from './piece.ts';

export class Selection {
  constructor(private readonly editor: Editor) {}

  selectAll(): void {
    if (this.editor.floating.value) refuseFloating();
    const { bounds } = this.editor.board.picture;
    // Or Ctrl+C would copy some text that is still selected.
    getSelection()?.removeAllRanges();
    this.editor.selection.value = bounds;
    if (!bounds) this.editor.notify({ text: 'Nothing lives, so there is nothing to select.' });
  }

  toRle(): Promise<string> {
    const { board, size } = this.editor;
    return this.act(
      async (box) => this.rleOf((await readBox(board, box)).cells, cropLabels(board.labels, box, size)),
      ({ cells, labels }) => this.rleOf(cells, labels),
    );
  }

  /** `keep` is called at once, while the gesture lasts. The cells are cleared only when it has them. */
  async cut(keep: (rle: Promise<string>) => Promise<void>): Promise<void> {
    const { editor } = this;
    const floating = editor.floating.value;
    if (floating) {
      await keep(this.toRle());
      if (editor.floating.value?.cells === floating.cells) await this.clear();
      return;
    }
    const read = this.act((box) => readBox(editor.board, box));
    const kept = keep(read.then(({ cells }) => this.rleOf(cells)));
    await Promise.all([
      kept,
      editor.turns.take(() => kept.then(async () => editor.commit(removal(editor.board, await read)))),
    ]);
  }

  async clear(): Promise<void> {
    const { editor } = this;
    await this.act(
      (box) => editor.commit({ clearBox: box }),
      ({ liftedFrom }) => {
        editor.floating.value = null;
        return liftedFrom ? editor.commit(removal(editor.board, liftedFrom)) : true;
      },
    );
  }

  /** `density` is from 0 to 1. */
  fill(density: number): Promise<boolean> {
    return this.act((box) => {
      if (box.width * box.height > LIMITS.cellsPerEdit) {
        const limit = grouped(LIMITS.cellsPerEdit);
        throw new Refusal('too-large', `A random fill covers at most ${limit} cells. Select fewer.`);
      }
      const cells = randomCells(box.width, box.height, density, Math.random);
      return this.editor.commit({ set: inPlace({ cells, box }, this.editor.size), clearBox: box });
    });
  }

  /** Selected cells are flipped or rotated where they lie. */
  transform(transform: Transform): Promise<void> {
    const { editor } = this;
    return this.act(
      async (box) => {
        const piece = await lift(editor.board, box);
        await editor.replace(piece, transformed(piece, transform));
      },
      (floating) => {
        const turned = transformed(floating, transform);
        editor.floating.value = {
          ...floating,
          ...turned,
          box: pushedInside(turned.box, editor.board.picture),
        };
      },
    );
  }

  /** Makes the selected cells float. The universe keeps them until they are placed. */
  lift(): Promise<void> {
    return this.act(async (box) => {
      const piece = await lift(this.editor.board, box);
      this.editor.floating.value = { cells: piece.cells, box, name: 'Selection', liftedFrom: piece };
    });
  }

  /** Runs the cells one generation by themselves. A selection grows to hold them. */
  step(by: 1 | -1): Promise<void> {
    const { editor } = this;
    const { floating, board } = editor;
    return this.act(
      async (box) => {
        const [piece, { stepOf, afterStep }] = await Promise.all([lift(board, box), import('./stepping.ts')]);
        await editor.replace(piece, afterStep(piece, await stepOf(board, piece, by, true)));
      },
      () =>
        editor.phaseSteps.take(async () => {
          const { stepOf, afterStep } = await import('./stepping.ts');
          for (let piece = floating.value; piece; piece = floating.value) {
            const step = await stepOf(board, piece, by, false);
            // It may have been moved meanwhile, which changes nothing, or turned, which needs another try.
            const now = floating.value;
            if (now?.cells !== piece.cells) continue;
            floating.value = { ...now, ...afterStep(now, step), phase: (now.phase ?? 0) + by };
            return;
          }
        }),
    );
  }

  /** The cells in hand or selected, and with neither the whole pattern. */
  async cells(): Promise<Cells> {
    const { board, floating, selection } = this.editor;
    const box = selection.value ?? board.picture.bounds;
    const cells = floating.value?.cells ?? (box && (await readBox(board, box)).cells);
    if (!cells?.population()) throw new Refusal('bad-request', 'Nothing lives there.');
    return cells;
  }

  private rleOf(cells: Cells, labels?: Label[]): string {
    if (cells.occupied().population() === 0)
      throw new Refusal('bad-request', 'Nothing lives in the selection.');
    return writeRle({ ...plainPattern(cells), labels, rule: this.editor.board.state.rule });
  }

  private act<Result>(
    onSelection: (box: Box) => Promise<Result>,
    onFloating: (floating: Floating) => Result | Promise<Result> = refuseFloating,
  ): Promise<Result> {
    const { floating, selection, turns } = this.editor;
    const action = async (): Promise<Result> => {
      if (floating.value) return onFloating(floating.value);
      if (!selection.value) throw new Refusal('bad-request', 'Select some cells first.');
      return onSelection(selection.value);
    };
    return floating.value ? action() : turns.take(action);
  }
}

function refuseFloating(): never {
  throw new Refusal('bad-request', 'Place the floating pattern first, or cancel it.');
}
