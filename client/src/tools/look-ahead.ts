import type { Forecast } from '@colife/shared/analysis/isolated.ts';
import type { Cells } from '@colife/shared/cells/cells.ts';
import { type Box, boxContains, type Size } from '@colife/shared/cells/torus.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import { parseRule } from '@colife/shared/rule/rule.ts';
import { effect, signal } from '@preact/signals';
import { Disposer } from '../board/disposer.ts';
import { specimenOn, trials } from '../board/trials/remote-trials.ts';
import type { Overlay } from '../view/overlay.ts';
import { boxWithinEdges, pushedInside } from './edges.ts';
import type { Editor, Floating } from './editor.ts';
import { removal } from './lifting.ts';
import { problem } from './notify.ts';
import { pasting } from './paste-mode.ts';
import { changed, within } from './piece.ts';
import { shownCells } from './shown-cells.ts';

/** The piece can move this far before the board has to be read again. */
const SLACK = 64;
/** A running board is read no more often. */
const REREAD_MS = 250;

/**
 * Until it is disposed, shows what the piece in hand and its surroundings would become. In N generations it can touch only cells
 * within N of it, and those depend only on cells within 2N, so that much is run, and what shows is exact.
 */
export class LookAhead {
  readonly forecast = signal<Forecast | null>(null);
  private surroundings: { box: Box; cells: Cells; generation: number } | null = null;
  private isWorking = false;
  private isStale = false;
  private reread: ReturnType<typeof setTimeout> | undefined;
  private readonly disposer = new Disposer();

  constructor(private readonly editor: Editor) {
    const { board, viewport, floating, pasteMode, lookAhead } = editor;
    this.disposer.add(
      viewport.decorate((overlay) => this.decorate(overlay)),
      viewport.redrawOn(this.forecast),
      effect(() => {
        for (const each of [lookAhead.generations, floating, pasteMode, editor.draft.gathered]) each.value;
        queueMicrotask(() => this.refresh());
      }),
      board.on('picture', () => this.boardChanged()),
      board.on('state', () => this.boardChanged()),
      () => clearTimeout(this.reread),
    );
  }

  dispose(): void {
    this.disposer.dispose();
  }

  private get piece(): Floating | null {
    return this.disposer.signal.aborted ? null : this.editor.floating.value;
  }

  private boardChanged(): void {
    if (!this.piece) return;
    this.reread ??= setTimeout(() => {
      this.reread = undefined;
      this.surroundings = null;
      void this.refresh();
    }, REREAD_MS);
  }

  /** One at a time, and of the moves made meanwhile only the last. */
  private async refresh(): Promise<void> {
    this.isStale = true;
    if (!this.piece) this.forecast.value = this.surroundings = null;
    if (this.isWorking) return;
    this.isWorking = true;
    try {
      while (this.isStale && this.piece) {
        this.isStale = false;
        const forecast = await this.compute(this.piece, this.editor.lookAhead.generations.value);
        this.forecast.value = this.piece && forecast;
      }
    } catch (error) {
      this.editor.lookAhead.on.value = false;
      this.editor.notify({ ...problem(error), text: `Cannot look ahead. ${problem(error).text}` });
    }
    if (!this.piece) this.surroundings = null;
    this.isWorking = false;
  }

  private async compute(floating: Floating, generations: number): Promise<Forecast> {
    const { board, size, draft } = this.editor;
    const piece = { ...floating, box: pushedInside(floating.box, board.picture) };
    const needed = widened(piece.box, 2 * generations, board.picture);
    let { surroundings } = this;
    if (!surroundings || !covers(surroundings.box, needed, size)) {
      const box = widened(needed, SLACK, board.picture);
      const { generation } = board.picture;
      // A copy of the generation on screen costs more, and is needed only where odd and even ones differ.
      const alternates = parseRule(board.state.rule).background === 'alternating';
      const cells = await (alternates ? shownCells(board, box) : board.read(box));
      surroundings = this.surroundings = { box, cells, generation };
    }
    const drafted = draft.gathered.value;
    const before = changed(surroundings.cells, drafted ? [drafted] : [], size);
    const changes = piece.liftedFrom
      ? [removal(board, piece.liftedFrom), pasting(piece, 'or', size)]
      : [pasting(piece, this.editor.modeFor(piece), size, before)];
    const cells = changed(before, changes, size);
    const { generation } = surroundings;
    const sample = { ...specimenOn(board, cells), generation, size, wrap: board.picture.wrap };
    const found = await trials.forecast(sample, generations);
    const reach = widened(piece.box, generations, board.picture);
    return { ...found, cells: within(found.cells, reach, size), touched: within(found.touched, reach, size) };
  }

  private decorate({ glyphs }: Overlay): void {
    const forecast = this.forecast.value;
    if (!forecast) return;
    const colour = this.editor.viewport.palette.value.accent;
    glyphs.push(
      { cells: forecast.touched, colour, shape: 'wash' },
      { cells: forecast.cells, colour, shape: 'dot' },
    );
  }
}

/** It stops at a plane's edges, and once round a torus. */
function widened({ x, y, width, height }: Box, margin: number, picture: Picture): Box {
  const wide = { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
  const box = boxWithinEdges(wide, picture) as Box;
  return {
    ...box,
    width: Math.min(box.width, picture.size[0]),
    height: Math.min(box.height, picture.size[1]),
  };
}

function covers(outer: Box, inner: Box, size: Size): boolean {
  const room = (length: number, needed: number, side: number): number =>
    length === side ? side : length - needed + 1;
  const corners = {
    ...outer,
    width: room(outer.width, inner.width, size[0]),
    height: room(outer.height, inner.height, size[1]),
  };
  return boxContains(corners, inner.x, inner.y, size);
}
