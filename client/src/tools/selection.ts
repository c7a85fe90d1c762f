// What can be done with the floating piece, or else with the selection, which a floating piece hides.
// Cells that the picture lacks are read from the board, so all of it works at any zoom.

import { Cells } from '@colife/shared/cells/cells.ts';
import { type Box, wholeField } from '@colife/shared/cells/torus.ts';
import { cropLabels, type Label } from '@colife/shared/pattern/labels.ts';
import { plainPattern } from '@colife/shared/pattern/pattern.ts';
import { crop, randomCells } from '@colife/shared/pattern/transform.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import { pushedInside } from './edges.ts';
import type { Editor, Floating } from './editor.ts';
import { type Lifted, lift, readBox, removal } from './lifting.ts';
import { boxAroundCells, changed, inPlace, labelsInPlace, type Transform, transformed } from './piece.ts';
import { outerBox, patternBox, shownCells } from './shown-cells.ts';

export class Selection {
  constructor(private readonly editor: Editor) {}

  async selectAll(): Promise<void> {
    const { board, floating, selection, turns, notify } = this.editor;
    if (floating.value) refuseFloating();
    // Or Ctrl+C would copy some text that is still selected.
    getSelection()?.removeAllRanges();
    await turns.take(async () => {
      selection.value = await patternBox(board);
      if (!selection.value) notify({ text: 'Nothing lives, so there is nothing to select.' });
    });
  }

  toRle(): Promise<string> {
    const { board, size } = this.editor;
    return this.act(
      async (box) => this.rleOf(crop(await this.seenIn(box), box, size), cropLabels(board.labels, box, size)),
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
    const read = this.act((box) => editor.landed().then(() => readBox(editor.board, box)));
    const kept = keep(read.then(({ cells, labels }) => this.rleOf(cells, labels)));
    await Promise.all([kept, editor.turns.take(() => kept.then(async () => this.takeOff(await read)))]);
  }

  async clear(): Promise<void> {
    const { editor } = this;
    await this.act(
      (box) => editor.commit({ clearBox: box }),
      ({ liftedFrom }) => {
        editor.floating.value = null;
        return liftedFrom ? this.takeOff(liftedFrom) : true;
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
        const piece = await this.liftFrom(box);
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
      const piece = await this.liftFrom(box);
      this.editor.floating.value = {
        cells: piece.cells,
        labels: piece.labels,
        box,
        name: 'Selection',
        liftedFrom: piece,
      };
    });
  }

  /** Runs the cells by themselves, backwards if `by` is negative. A selection grows to hold them. */
  step(by: number): Promise<void> {
    const { editor } = this;
    const { floating, board } = editor;
    return this.act(
      async (box) => {
        const [piece, { stepOf, afterStep }] = await Promise.all([
          this.liftFrom(box),
          import('./stepping.ts'),
        ]);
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

  /** The cells in hand or selected, and with neither the whole pattern, as they are on screen now. */
  async sample(): Promise<{ cells: Cells; generation: number }> {
    const { floating, selection, board } = this.editor;
    const { picture } = board;
    const cells = floating.value?.cells ?? (await this.croppedTo(selection.value));
    if (cells.population() === 0) throw new Refusal('bad-request', 'Nothing lives there.');
    return { cells, generation: Math.abs(picture.generation + (floating.value?.phase ?? 0)) };
  }

  private async croppedTo(selected: Box | null): Promise<Cells> {
    const { picture } = this.editor.board;
    const cells = await this.seenIn(selected ?? outerBox(picture));
    const box = selected ?? boxAroundCells(cells, picture) ?? wholeField(picture.size);
    return crop(cells, box, picture.size);
  }

  /** The board's cells in the box, with all that this person has drawn and that has not landed yet. */
  private async seenIn(box: Box | null): Promise<Cells> {
    const { board, unlanded, size } = this.editor;
    return changed(box ? await shownCells(board, box) : new Cells(), unlanded, size);
  }

  /** A stroke that is still on its way is lifted too. */
  private async liftFrom(box: Box): Promise<Lifted> {
    await this.editor.landed();
    return lift(this.editor.board, box);
  }

  private takeOff(piece: Lifted): Promise<boolean> {
    const { editor } = this;
    return editor.commit({ ...removal(editor.board, piece), labels: { remove: labelsInPlace(piece) } });
  }

  private async rleOf(cells: Cells, labels?: Label[]): Promise<string> {
    if (cells.occupied().population() === 0)
      throw new Refusal('bad-request', 'Nothing lives in the selection.');
    const { writeRle } = await import('@colife/shared/pattern/write/write-rle.ts');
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
