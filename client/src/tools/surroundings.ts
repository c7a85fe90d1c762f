// The cells round the piece in hand, for the tools that run it among them.
import type { Meeting } from '@colife/shared/analysis/meeting.ts';
import type { Cells } from '@colife/shared/cells/cells.ts';
import { type Box, boxContains, type Size } from '@colife/shared/cells/torus.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import { parseRule } from '@colife/shared/rule/rule.ts';
import { effect } from '@preact/signals';
import { Disposer } from '../board/disposer.ts';
import { specimenOn } from '../board/trials/remote-trials.ts';
import { boxWithinEdges, pushedInside } from './edges.ts';
import type { Editor, Floating } from './editor.ts';
import { removal } from './lifting.ts';
import { pasting } from './paste-mode.ts';
import { changed } from './piece.ts';
import { shownCells } from './shown-cells.ts';

/** The piece can move this far before the board has to be read again. */
const SLACK = 64;

/** The cells of a box, where they are. */
export interface Surroundings {
  box: Box;
  cells: Cells;
  generation: number;
}

export async function readSurroundings({ board }: Editor, box: Box): Promise<Surroundings> {
  const { generation } = board.picture;
  // A copy of the generation on screen costs more, and is needed only where odd and even ones differ.
  const alternates = parseRule(board.state.rule).background === 'alternating';
  return { box, generation, cells: await (alternates ? shownCells(board, box) : board.read(box)) };
}

/** The surroundings with the draft, and less the piece if it was lifted from them. `together` has it set down. */
export function meetingOf(
  editor: Editor,
  piece: Floating,
  read: Surroundings,
): { meeting: Meeting; together: Cells } {
  const { board, size, draft } = editor;
  const drafted = draft.gathered.value;
  const changes = [
    ...(drafted ? [drafted] : []),
    ...(piece.liftedFrom ? [removal(board, piece.liftedFrom)] : []),
  ];
  const cells = changed(read.cells, changes, size);
  const surroundings = {
    ...specimenOn(board, cells),
    generation: read.generation,
    size,
    wrap: board.picture.wrap,
  };
  return {
    meeting: { surroundings, piece: piece.cells, corner: piece.box },
    together: changed(cells, [pasting(piece, editor.modeFor(piece), size, cells)], size),
  };
}

/** Until it is disposed, does some work anew whenever the piece in hand or the board has changed. */
export class PieceWatch {
  readonly disposer: Disposer = new Disposer();
  private surroundings: Surroundings | null = null;
  private isWorking = false;
  private isDue = false;
  private reread: ReturnType<typeof setTimeout> | undefined;

  /** `work` runs one at a time, and of the moves made meanwhile only for the last. `alsoOn` reads further signals. */
  constructor(
    private readonly editor: Editor,
    private readonly work: (piece: Floating) => Promise<void>,
    /** A running board is read no more often. */
    private readonly rereadMs: number,
    alsoOn: () => unknown = () => {},
  ) {
    const { board, floating, pasteMode, draft } = editor;
    this.disposer.add(
      effect(() => {
        for (const each of [floating, pasteMode, draft.gathered]) each.value;
        alsoOn();
        queueMicrotask(() => this.refresh());
      }),
      board.on('picture', () => this.boardChanged()),
      board.on('state', () => this.boardChanged()),
      () => clearTimeout(this.reread),
    );
  }

  /** What the work under way finds is already out of date. */
  get isStale(): boolean {
    return this.isDue || !this.piece;
  }

  /** At least all within `margin` of the box. It is the same value for as long as it serves. */
  async around(box: Box, margin: number): Promise<Surroundings> {
    const { picture } = this.editor.board;
    const needed = widened(box, margin, picture);
    if (this.surroundings && covers(this.surroundings.box, needed, picture.size)) return this.surroundings;
    this.surroundings = await readSurroundings(this.editor, widened(needed, SLACK, picture));
    return this.surroundings;
  }

  private get piece(): Floating | null {
    return this.disposer.signal.aborted ? null : this.editor.floating.value;
  }

  private boardChanged(): void {
    this.reread ??= setTimeout(() => {
      this.reread = undefined;
      this.surroundings = null;
      void this.refresh();
    }, this.rereadMs);
  }

  private async refresh(): Promise<void> {
    this.isDue = true;
    if (this.isWorking) return;
    this.isWorking = true;
    while (this.isDue && this.piece) {
      this.isDue = false;
      await this.work({ ...this.piece, box: pushedInside(this.piece.box, this.editor.board.picture) });
    }
    this.isWorking = false;
  }
}

/** It stops at a plane's edges, and once round a torus. */
export function widened({ x, y, width, height }: Box, margin: number, picture: Picture): Box {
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
