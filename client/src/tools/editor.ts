import type { Cells } from '@colife/shared/cells/cells.ts';
import { type Box, type Point, type Size, wrap } from '@colife/shared/cells/torus.ts';
import { translate } from '@colife/shared/pattern/transform.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import { effect, type Signal, signal } from '@preact/signals';
import type { Board, Change } from '../board/board.ts';
import { Disposer } from '../board/disposer.ts';
import type { GhostLayer, Overlay } from '../view/overlay.ts';
import { strokeColour } from '../view/palette.ts';
import type { Viewport } from '../view/viewport.ts';
import { hasCode, type Notify, problem } from './notify.ts';
import type { Piece } from './piece.ts';

export type Tool = 'pencil' | 'eraser' | 'line' | 'rectangle' | 'select' | 'hand';

/** A piece that floats over the universe until it is placed. */
export interface Floating extends Piece {
  name: string;
  /** Where it was lifted from; that is cleared when it lands. */
  liftedFrom?: Piece;
  /** The file that it came from, which could be loaded as the whole universe instead. */
  file?: Blob;
}

/** What this person holds and is about to change, and the way from there to an edit. */
export class Editor {
  readonly tool: Signal<Tool> = signal('hand');
  readonly selection = signal<Box | null>(null);
  readonly floating = signal<Floating | null>(null);
  /** The cell under the pointer or the keyboard's caret, not wrapped. */
  readonly cursor = signal<Point | null>(null);
  /** The stroke in progress. */
  draft: GhostLayer | null = null;

  /** Edits on their way to the board. They stay drawn until the picture holds them. */
  private readonly landing = new Set<GhostLayer[]>();
  private readonly disposer = new Disposer();
  private lastEditGeneration: number | null = null;

  constructor(
    readonly board: Board,
    readonly viewport: Viewport,
    readonly notify: Notify,
  ) {
    if (board.mayDraw) this.tool.value = 'pencil';
    let size = this.size.join();
    this.disposer.add(
      viewport.decorate((overlay) => this.decorate(overlay)),
      viewport.redrawOn(this.tool, this.selection, this.floating, this.cursor),
      effect(() => board.point({ cursor: this.cursor.value, selection: this.selection.value })),
      board.on('state', () => {
        if (!board.mayDraw || size !== this.size.join()) this.floating.value = null;
        if (size !== this.size.join()) this.selection.value = null;
        if (!board.mayDraw && this.tool.value !== 'select') this.tool.value = 'hand';
        size = this.size.join();
      }),
    );
  }

  dispose(): void {
    this.disposer.dispose();
    this.board.point({ cursor: null, selection: null, ghost: null });
  }

  get size(): Size {
    return this.board.state.size;
  }

  get colour(): string {
    return strokeColour(this.board.colour, this.viewport.palette.value);
  }

  /** As this person sees the cell. One whose tile has not come counts as dead, so that a stroke draws. */
  isAlive(cell: Point): boolean {
    const [x, y] = [wrap(cell.x, this.size[0]), wrap(cell.y, this.size[1])];
    const ghost = [...this.landing].flat().findLast(({ cells }) => cells.has(x, y));
    const { window, tiles } = this.board.picture;
    return ghost?.alive ?? (window?.level === 0 && tiles.has(x, y));
  }

  /** Makes one edit. False if it was refused, which the person is told. */
  async commit(change: Change, leaving: Cells | undefined = change.clear): Promise<boolean> {
    const { colour } = this;
    const ghosts: GhostLayer[] = [];
    if (leaving) ghosts.push({ cells: leaving, alive: false, colour });
    if (change.set) ghosts.push({ cells: change.set, alive: true, colour });
    this.landing.add(ghosts);
    this.viewport.redraw();
    try {
      this.lastEditGeneration = (await this.board.edit(change)).generation;
      return true;
    } catch (error) {
      this.notify(problem(error));
      return false;
    } finally {
      this.landing.delete(ghosts);
      this.viewport.redraw();
    }
  }

  /** Sets a piece's cells, after emptying the box that another was taken from. */
  async land(piece: Piece, takenFrom?: Piece): Promise<boolean> {
    this.checkFits(piece.box);
    const inPlace = ({ cells, box }: Piece): Cells => translate(cells, box.x, box.y, this.size);
    return this.commit({ set: inPlace(piece), clearBox: takenFrom?.box }, takenFrom && inPlace(takenFrom));
  }

  /** Lands the floating piece. With `keep`, it floats on as a stamp. */
  async place(keep = false): Promise<void> {
    const floating = this.floating.value;
    if (!floating) return;
    const { liftedFrom } = floating;
    const kept = keep ? { ...floating, liftedFrom: undefined } : null;
    this.floating.value = kept;
    if (liftedFrom) this.selection.value = floating.box;
    const landed = await this.land(floating, liftedFrom).catch((error) => this.notify(problem(error)));
    if (landed) return;
    if (liftedFrom) this.selection.value = liftedFrom.box;
    else this.floating.value ??= floating;
  }

  /** Centres the floating piece on a cell. */
  floatTo({ x, y }: Point): void {
    const box = this.floating.value?.box;
    if (box) this.floatBy(x - Math.floor(box.width / 2) - box.x, y - Math.floor(box.height / 2) - box.y);
  }

  floatBy(dx: number, dy: number): void {
    const floating = this.floating.value;
    if (!floating || (dx === 0 && dy === 0)) return;
    const { box } = floating;
    this.floating.value = { ...floating, box: { ...box, x: box.x + dx, y: box.y + dy } };
  }

  checkFits({ width, height }: Box): void {
    if (width <= this.size[0] && height <= this.size[1]) return;
    const [piece, torus] = [[width, height], this.size].map((sides) => sides.map(grouped).join(' × '));
    throw new Refusal('too-large', `${piece} cells do not fit this torus of ${torus}.`);
  }

  /** `rewind` proposes going back to a generation; it is offered when time has passed since the edit. */
  async undo(rewind?: (generation: number) => void): Promise<void> {
    try {
      await this.board.undo();
    } catch (error) {
      const generation = this.lastEditGeneration;
      if (!hasCode(error, 'time-passed') || generation === null || !rewind) throw error;
      this.notify({
        text: 'Generations have passed since your last edit.',
        offer: { label: `Rewind to ${grouped(generation)} and undo`, accept: () => rewind(generation) },
      });
    }
  }

  private decorate({ ghosts, outlines }: Overlay): void {
    const { colour } = this;
    const { accent } = this.viewport.palette.value;
    const [floating, selection, cursor] = [this.floating.value, this.selection.value, this.cursor.value];
    ghosts.push(...[...this.landing].flat());
    if (this.draft) ghosts.push(this.draft);
    if (floating?.liftedFrom) {
      ghosts.push({
        cells: floating.liftedFrom.cells,
        offset: floating.liftedFrom.box,
        alive: false,
        colour,
      });
    }
    if (floating) {
      ghosts.push({ cells: floating.cells, offset: floating.box, alive: true, colour });
      outlines.push({ box: floating.box, colour: accent, style: 'dashed' });
    } else if (selection) {
      outlines.push({ box: selection, colour: accent, style: 'filled' });
    }
    if (cursor && !floating && this.tool.value !== 'hand' && this.viewport.camera.zoom >= 4) {
      outlines.push({ box: { ...cursor, width: 1, height: 1 }, colour, style: 'plain' });
    }
  }
}
