import { stateAt } from '@colife/shared/cells/states.ts';
import { type Box, type Point, type Size, wrap } from '@colife/shared/cells/torus.ts';
import { movedLabels } from '@colife/shared/pattern/labels.ts';
import { plainPattern } from '@colife/shared/pattern/pattern.ts';
import type { HeldPiece } from '@colife/shared/protocol/model.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import { Turns } from '@colife/shared/turns.ts';
import { effect, type Signal, signal } from '@preact/signals';
import type { Board, Change } from '../board/board.ts';
import { Disposer } from '../board/disposer.ts';
import type { GhostLayer, Overlay } from '../view/overlay.ts';
import { strokeColour } from '../view/palette.ts';
import type { Viewport } from '../view/viewport.ts';
import { Draft } from './draft.ts';
import { pushedInside } from './edges.ts';
import { EditHistory, type SelectionMove } from './edit-history.ts';
import { heldPiece } from './held-piece.ts';
import { type Lifted, replacement } from './lifting.ts';
import { type Notify, problem } from './notify.ts';
import { type PasteMode, pasting } from './paste-mode.ts';
import { inPlace, type Piece, pieceOf } from './piece.ts';
import { Undoer } from './undoer.ts';

export type Tool = 'pencil' | 'eraser' | 'line' | 'rectangle' | 'select' | 'hand';

/** A piece that floats over the universe until it is placed. */
export interface Floating extends Piece {
  name: string;
  /** Where it was lifted from; that is cleared when it lands. */
  liftedFrom?: Lifted;
  /** The file that it came from, which could be loaded as the whole universe instead. */
  file?: Blob;
  /** Its place was chosen with care, so it moves by a drag or a key, and not with a passing pointer. */
  pinned?: boolean;
  /** How many generations it has been stepped by itself. */
  phase?: number;
  /** Another piece that could be taken in its place. */
  instead?: { label: string; tip: string; accept(): void };
}

/** What this person holds and is about to change, and the way from there to an edit. */
export class Editor {
  readonly tool: Signal<Tool> = signal('hand');
  readonly selection = signal<Box | null>(null);
  readonly floating = signal<Floating | null>(null);
  /** The cell under the pointer or the keyboard's caret, not wrapped. */
  readonly cursor = signal<Point | null>(null);
  /** The state to draw, as far as the rule has it. */
  readonly chosenState = signal(1);
  /** The stroke in progress. */
  stroke: GhostLayer | null = null;
  readonly draft = new Draft();
  readonly pasteMode = signal<PasteMode>('or');
  /** Whether to show what the floating piece would become, and after how many generations. */
  readonly lookAhead = { on: signal(false), generations: signal(100) };
  /** The floating piece's steps that are being computed. It lands only after them. */
  readonly phaseSteps = new Turns();
  /** Actions on the selection wait for each other, since each reads what the last one wrote. */
  readonly turns = new Turns();

  /** Edits on their way to the board. They stay drawn until the picture holds them. */
  private readonly landing = new Set<GhostLayer[]>();
  private readonly disposer = new Disposer();
  private readonly history = new EditHistory(this.selection);
  private readonly undoer: Undoer;
  /** Single cells drawn in a row while the universe ran. */
  private loneCells = 0;

  constructor(
    readonly board: Board,
    readonly viewport: Viewport,
    readonly notify: Notify,
  ) {
    this.undoer = new Undoer(board, this.turns, this.history, notify);
    if (board.mayDraw) this.tool.value = 'pencil';
    let size = this.size.join();
    this.disposer.add(
      viewport.decorate((overlay) => this.decorate(overlay)),
      viewport.redrawOn(this.tool, this.selection, this.floating, this.cursor, this.draft.gathered),
      effect(() => board.point({ piece: this.shownToOthers() })),
      effect(() => board.point({ cursor: this.cursor.value, selection: this.selection.value })),
      board.on('state', () => {
        if (!board.mayDraw || size !== this.size.join()) this.floating.value = null;
        if (size !== this.size.join()) this.selection.value = null;
        if (size !== this.size.join()) this.draft.discard();
        if (!board.mayDraw && this.tool.value !== 'select') this.tool.value = 'hand';
        size = this.size.join();
      }),
    );
  }

  dispose(): void {
    this.disposer.dispose();
    this.board.point({ cursor: null, selection: null, ghost: null, piece: undefined });
  }

  get size(): Size {
    return this.board.state.size;
  }

  get colour(): string {
    return strokeColour(this.board.colour, this.viewport.palette.value);
  }

  get pencilState(): number {
    return Math.min(this.chosenState.value, this.board.picture.states - 1);
  }

  /** As this person sees the cell. One whose tile has not come counts as dead, so that a stroke draws. */
  stateAt(cell: Point): number {
    const [x, y] = [wrap(cell.x, this.size[0]), wrap(cell.y, this.size[1])];
    const ghost = this.unlanded().findLast(({ cells }) => stateAt(cells, x, y) > 0);
    const { window, tiles } = this.board.picture;
    if (ghost) return ghost.alive ? stateAt(ghost.cells, x, y) : 0;
    return window?.level === 0 ? stateAt(tiles, x, y) : 0;
  }

  /** Makes one edit. False if it was refused, which the person is told. */
  commit(change: Change): Promise<boolean> {
    return this.send(change, change);
  }

  /** Makes one edit, or adds to the draft if that is on. */
  async draw(change: Pick<Change, 'set' | 'clear'>): Promise<boolean> {
    if (this.draft.on.value) {
      this.draft.add(change);
      return true;
    }
    const isLone = this.board.state.running && change.set?.population() === 1;
    this.loneCells = isLone ? this.loneCells + 1 : 0;
    if (this.loneCells === 2) {
      const offer = { label: 'Start a draft', accept: () => (this.draft.on.value = true) };
      this.notify({
        text: 'While it runs, a lone cell dies before the next. A draft lands them together.',
        offer,
      });
    }
    return this.commit(change);
  }

  /** A draft that is refused stays. */
  async landDraft(): Promise<void> {
    const { strokes, gathered } = this.draft;
    const [change, drawn] = [gathered.value, strokes.value];
    strokes.value = [];
    if (change && !(await this.commit(change))) strokes.value = [...drawn, ...strokes.value];
  }

  /** Takes a lifted piece off the board and sets another down, in one edit. The selection goes along. */
  async replace(lifted: Lifted, { cells, box }: Piece): Promise<void> {
    this.checkFits(box);
    const move = { from: lifted.box, to: { ...pushedInside(box, this.board.picture) } };
    const piece = { cells, box: move.to };
    if (this.selection.value === move.from) this.selection.value = move.to;
    const shown = { clear: inPlace(lifted, this.size), set: inPlace(piece, this.size) };
    const landed = await this.send(replacement(this.board, lifted, piece), shown, move);
    if (!landed && this.selection.value === move.to) this.selection.value = move.from;
  }

  /** Lands the floating piece. With `keep`, it floats on as a stamp. */
  async place(keep = false): Promise<void> {
    if (this.phaseSteps.pending > 0) await this.phaseSteps.take(async () => {});
    const floating = this.floating.value;
    if (!floating) return;
    const { liftedFrom } = floating;
    const box = pushedInside(floating.box, this.board.picture);
    try {
      this.checkFits(floating.box);
      this.floating.value = keep ? { ...floating, liftedFrom: undefined } : null;
      if (liftedFrom) await this.turns.take(() => this.replace(liftedFrom, floating));
      else if (!(await this.paste({ ...floating, box }))) this.floating.value ??= floating;
    } catch (error) {
      this.notify(problem(error));
    }
  }

  /** Centres the floating piece on a cell. */
  floatTo({ x, y }: Point): void {
    const box = this.floating.value?.box;
    if (box) this.floatBy(x - Math.floor(box.width / 2) - box.x, y - Math.floor(box.height / 2) - box.y);
  }

  floatBy(dx: number, dy: number): void {
    const floating = this.floating.value;
    if (!floating || (dx === 0 && dy === 0)) return;
    const moved = { ...floating.box, x: floating.box.x + dx, y: floating.box.y + dy };
    this.floating.value = { ...floating, box: pushedInside(moved, this.board.picture) };
  }

  checkFits({ width, height }: Box): void {
    if (width <= this.size[0] && height <= this.size[1]) return;
    const [piece, torus] = [[width, height], this.size].map((sides) => sides.map(grouped).join(' × '));
    const shape = this.board.picture.wrap ? 'torus' : 'plane';
    throw new Refusal('too-large', `${piece} cells do not fit this ${shape} of ${torus}.`);
  }

  async undo(): Promise<void> {
    // A move that has not landed is the latest thing to take back.
    if (this.floating.value?.liftedFrom) this.floating.value = null;
    else if (!this.draft.dropLastStroke()) await this.undoer.press('undo');
  }

  redo(): Promise<void> {
    return this.undoer.press('redo');
  }

  private async paste(piece: Piece): Promise<boolean> {
    const mode = this.pasteMode.value;
    const underneath = mode === 'xor' ? await this.board.read(piece.box) : undefined;
    const change = pasting(piece, mode, this.size, underneath);
    const landed = await (mode === 'or' ? this.draw(change) : this.commit(change));
    const { labels, box } = piece;
    if (landed && labels?.length) await this.board.relabel({ add: movedLabels(labels, box.x, box.y) });
    return landed;
  }

  /** The edits on their way, and then the draft. */
  private unlanded(): GhostLayer[] {
    return [...[...this.landing].flat(), ...this.ghostsOf(this.draft.gathered.value ?? {})];
  }

  private ghostsOf({ set, clear }: Change): GhostLayer[] {
    const { colour } = this;
    return [
      clear && { cells: clear, alive: false, colour },
      set && { cells: set, alive: true, colour },
    ].filter((ghost) => ghost !== undefined);
  }

  private shownToOthers(): HeldPiece | undefined {
    const drafted = this.draft.gathered.value?.set;
    const piece = this.floating.value ?? (drafted && pieceOf({ ...plainPattern(drafted), size: this.size }));
    return piece ? heldPiece(piece) : undefined;
  }

  /** `shown` is drawn over the picture until that holds the change. */
  private async send(
    change: Change | Promise<Change>,
    shown: Change,
    move?: SelectionMove,
  ): Promise<boolean> {
    const ghosts = this.ghostsOf(shown);
    this.landing.add(ghosts);
    this.viewport.redraw();
    const land = async (): Promise<void> =>
      this.history.noteEdit((await this.board.edit(await change)).generation, move);
    try {
      await this.undoer.follow(land());
      return true;
    } catch (error) {
      this.notify(problem(error));
      return false;
    } finally {
      this.landing.delete(ghosts);
      this.viewport.redraw();
    }
  }

  private decorate({ ghosts, outlines }: Overlay): void {
    const { colour } = this;
    const { accent } = this.viewport.palette.value;
    const [floating, selection, cursor] = [this.floating.value, this.selection.value, this.cursor.value];
    ghosts.push(...this.unlanded());
    if (this.stroke) ghosts.push(this.stroke);
    if (floating?.liftedFrom) {
      ghosts.push({
        cells: floating.liftedFrom.cells,
        offset: floating.liftedFrom.box,
        alive: false,
        colour,
      });
    }
    if (floating?.erases) ghosts.push({ cells: floating.erases, offset: floating.box, alive: false, colour });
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
