// What can be done with the selection. Cells are read from the board, so all of it works at any zoom.

import { Cells } from '@colife/shared/cells/cells.ts';
import type { Box } from '@colife/shared/cells/torus.ts';
import { plainPattern } from '@colife/shared/pattern/pattern.ts';
import { crop, randomCells } from '@colife/shared/pattern/transform.ts';
import { writeRle } from '@colife/shared/pattern/write/write-rle.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import { Turns } from '@colife/shared/turns.ts';
import type { Editor } from './editor.ts';
import { type Piece, type Transform, transformed } from './piece.ts';

export class Selection {
  /** Actions wait for each other, since each reads what the last one wrote. */
  private readonly turns = new Turns();

  constructor(private readonly editor: Editor) {}

  selectAll(): void {
    const { bounds } = this.editor.board.picture;
    // Or Ctrl+C would copy some text that is still selected.
    getSelection()?.removeAllRanges();
    this.editor.selection.value = bounds;
    if (!bounds) this.editor.notify({ text: 'Nothing lives, so there is nothing to select.' });
  }

  toRle(): Promise<string> {
    return this.inTurn((box) => this.readRle(box));
  }

  /** The cells are cleared only once `keep` has them. */
  cut(keep: (rle: string) => Promise<void>): Promise<boolean> {
    return this.inTurn(async (box) => {
      await keep(await this.readRle(box));
      return this.editor.commit({ clearBox: box });
    });
  }

  clear(): Promise<boolean> {
    return this.inTurn((box) => this.editor.commit({ clearBox: box }));
  }

  /** `density` is from 0 to 1. */
  fill(density: number): Promise<boolean> {
    return this.inTurn(async (box) => {
      if (box.width * box.height > LIMITS.cellsPerEdit) {
        const limit = grouped(LIMITS.cellsPerEdit);
        throw new Refusal('too-large', `A random fill covers at most ${limit} cells. Select fewer.`);
      }
      const cells = randomCells(box.width, box.height, density, Math.random);
      return this.editor.land({ cells, box }, { cells: new Cells(), box });
    });
  }

  /** Flips or rotates the floating piece if there is one, and otherwise the selected cells where they lie. */
  async transform(transform: Transform): Promise<void> {
    const { editor } = this;
    const floating = editor.floating.value;
    if (floating) {
      editor.floating.value = { ...floating, ...transformed(floating, transform) };
      return;
    }
    await this.inTurn(async (box) => {
      const before = await this.read(box);
      const after = transformed(before, transform);
      if (await editor.land(after, before)) editor.selection.value = after.box;
    });
  }

  /** Makes the selected cells float. The universe keeps them until they are placed. */
  lift(): Promise<void> {
    return this.inTurn(async (box) => {
      const piece = await this.read(box);
      this.editor.floating.value = { ...piece, name: 'Selection', liftedFrom: piece };
    });
  }

  private async read(box: Box): Promise<Piece> {
    return { cells: crop(await this.editor.board.read(box), box, this.editor.size), box };
  }

  private async readRle(box: Box): Promise<string> {
    const { cells } = await this.read(box);
    if (cells.population() === 0) throw new Refusal('bad-request', 'Nothing lives in the selection.');
    return writeRle({ ...plainPattern(cells), rule: this.editor.board.state.rule });
  }

  private inTurn<Result>(action: (box: Box) => Promise<Result>): Promise<Result> {
    return this.turns.take(() => {
      const box = this.editor.selection.value;
      if (!box) throw new Refusal('bad-request', 'Select some cells first.');
      return action(box);
    });
  }
}
