import type { Effect } from '@colife/shared/analysis/meeting.ts';
import { stateAt } from '@colife/shared/cells/states.ts';
import { type Box, type Point, type Size, wrap } from '@colife/shared/cells/torus.ts';
import { type Label, type LabelChange, labelChanges, relabelled } from '@colife/shared/pattern/labels.ts';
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
import { Draft, type Stroke } from './draft.ts';
import { pushedInside } from './edges.ts';
import { EditHistory, type SelectionMove, type Step } from './edit-history.ts';
import { heldPiece } from './held-piece.ts';
import { drawLabels } from './label-shapes.ts';
import { type Lifted, readBox, replacement } from './lifting.ts';
import { hasCode, type Notify, problem } from './notify.ts';
import { type PasteMode, pasting } from './paste-mode.ts';
import { changed, inPlace, labelsInPlace, type Piece, pieceOf, within } from './piece.ts';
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
  /** Labels of the board that go when it lands. */
  replacedLabels?: Label[];
  /** How many generations it has been stepped by itself. */
  phase?: number;
  /** Another piece that could be taken in its place. */
  instead?: { label: string; tip: string; accept(): void };
}

/** A piece that says which cells it erases must touch no others, whatever mode was chosen for an earlier paste. */
export function takesPasteMode({ erases, liftedFrom }: Floating): boolean {
  return !erases && !liftedFrom;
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
  readonly draft: Draft;
  /** Edits on their way to the board. They stay drawn until the picture holds them. */
  readonly sending = signal<Stroke[]>([]);
  readonly pasteMode = signal<PasteMode>('or');
  readonly lookAhead = {
    /** Whether to show what the floating piece would become, and after how many generations. */
    on: signal(false),
    generations: signal(100),
    effect: signal<Effect | null>(null),
    /** The piece in each of the places that were last found for it. */
    places: signal<Floating[]>([]),
    isSearching: signal(false),
  };
  /** The floating piece's steps that are being computed. It lands only after them. */
  readonly phaseSteps = new Turns();
  /** Actions on the selection wait for each other, since each reads what the last one wrote. */
  readonly turns = new Turns();

  private readonly disposer = new Disposer();
  private readonly history: EditHistory;
  private readonly undoer: Undoer;
  /** Single cells drawn in a row while the universe ran. */
  private loneCells = 0;

  constructor(
    readonly board: Board,
    readonly viewport: Viewport,
    readonly notify: Notify,
  ) {
    const size = signal(this.size);
    this.draft = new Draft(size);
    this.history = new EditHistory(board, this.selection);
    this.undoer = new Undoer(board, this.turns, this.history, notify);
    if (board.mayDraw) this.tool.value = 'pencil';
    this.disposer.add(
      viewport.decorate((overlay) => this.decorate(overlay)),
      viewport.redrawOn(
        this.tool,
        this.selection,
        this.floating,
        this.cursor,
        this.draft.gathered,
        this.sending,
      ),
      effect(() => board.point({ piece: this.shownToOthers() })),
      effect(() => board.point({ cursor: this.cursor.value, selection: this.selection.value })),
      board.on('state', () => {
        this.history.noteState();
        if (size.value.join() !== this.size.join()) {
          this.floating.value = this.selection.value = null;
          size.value = this.size;
        }
        if (!board.mayDraw) this.floating.value = null;
        if (!board.mayDraw && this.tool.value !== 'select') this.tool.value = 'hand';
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

  /** A cell's state as this person sees it. A cell whose tile has not come counts as dead, so that a stroke draws. */
  stateAt(cell: Point): number {
    const [x, y] = [wrap(cell.x, this.size[0]), wrap(cell.y, this.size[1])];
    const ghost = this.ghosts().findLast(({ cells }) => stateAt(cells, x, y) > 0);
    const { window, tiles } = this.board.picture;
    if (ghost) return ghost.alive ? stateAt(ghost.cells, x, y) : 0;
    return window?.level === 0 ? stateAt(tiles, x, y) : 0;
  }

  /** What the board does not have yet: the edits on their way, and then the draft. */
  get unlanded(): Stroke[] {
    const drafted = this.draft.gathered.value;
    return drafted ? [...this.sending.value, drafted] : this.sending.value;
  }

  /** Resolves when the edits that are now on their way have landed or been refused. */
  landed(): Promise<unknown> {
    return this.undoer.landed();
  }

  /** Makes one edit. False if it was refused, which the person is told. */
  commit(change: Change & Stroke): Promise<boolean> {
    return this.attempt(this.send(change, change));
  }

  /** Changes labels, as a step that undo takes back. */
  relabel(change: LabelChange): Promise<void> {
    const land = async (): Promise<void> => {
      const labels = await this.changeLabels(change);
      if (labels) this.history.note({ kind: 'labels', labels });
    };
    return this.undoer.follow(land());
  }

  /** Makes one edit, or adds to the draft if that is on. A stroke that a lost connection has stopped goes there too. */
  async draw(stroke: Stroke): Promise<void> {
    if (this.draft.on.value) return this.draft.add(stroke, this.board.picture.tiles);
    const isLone = this.board.state.running && stroke.set?.population() === 1;
    this.loneCells = isLone ? this.loneCells + 1 : 0;
    if (this.loneCells === 2) {
      const offer = { label: 'Start a draft', accept: () => (this.draft.on.value = true) };
      this.notify({
        text: 'While it runs, a lone cell dies before the next. A draft lands them together.',
        offer,
      });
    }
    await this.send(stroke, stroke).catch((error) => {
      if (!hasCode(error, 'offline') && !hasCode(error, 'time-passed')) return this.notify(problem(error));
      this.draft.add(stroke);
      this.notify({ ...problem(error), text: `${problem(error).text} It is kept as a draft.` });
    });
  }

  /** Lands the draft. If that is refused, it returns false and the draft stays. */
  async landDraft(): Promise<boolean> {
    const { strokes, gathered } = this.draft;
    const [change, drawn] = [gathered.value, strokes.value];
    strokes.value = [];
    const landed = !change || (await this.commit(change));
    if (!landed) strokes.value = [...drawn, ...strokes.value];
    return landed;
  }

  /** Takes a lifted piece off the board and sets another down, in one edit. The selection and labels go along. */
  async replace(lifted: Lifted, { cells, labels, box }: Piece): Promise<void> {
    this.checkFits(box);
    const move = { from: lifted.box, to: { ...pushedInside(box, this.board.picture) } };
    const piece = { cells, labels, box: move.to };
    if (this.selection.value === move.from) this.selection.value = move.to;
    const shown = {
      clear: inPlace(lifted, this.size),
      set: inPlace(piece, this.size),
      labels: { remove: labelsInPlace(lifted), add: labelsInPlace(piece) },
    };
    const landed = await this.attempt(this.send(replacement(this.board, lifted, piece), shown, move));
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
      this.floating.value = keep ? { ...floating, liftedFrom: undefined, replacedLabels: undefined } : null;
      if (liftedFrom) await this.turns.take(() => this.replace(liftedFrom, floating));
      else if (!(await this.paste({ ...floating, box }))) this.floating.value ??= floating;
    } catch (error) {
      this.notify(problem(error));
    }
  }

  modeFor(piece: Floating): PasteMode {
    return takesPasteMode(piece) ? this.pasteMode.value : 'or';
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

  private async paste(piece: Floating): Promise<boolean> {
    const { board, size, draft } = this;
    const [mode, isDrafted] = [this.modeFor(piece), draft.on.value];
    const labels = { add: labelsInPlace(piece), remove: piece.replacedLabels };
    const needsCells = mode === 'xor' || (mode === 'copy' && isDrafted);
    const onBoard = needsCells ? inPlace(await readBox(board, piece.box), size) : undefined;
    const seen = onBoard && changed(onBoard, isDrafted ? this.unlanded : this.sending.value, size);
    const { set, clear, clearBox } = pasting(piece, mode, size, seen);
    if (!isDrafted) return this.commit({ set, clear, clearBox, labels });
    draft.add({ set, clear: clearBox && seen ? within(seen, clearBox, size) : clear, labels }, onBoard);
    return true;
  }

  private ghosts(): GhostLayer[] {
    const { colour } = this;
    return this.unlanded
      .flatMap(({ set, clear }) => [
        clear && { cells: clear, alive: false, colour },
        set && { cells: set, alive: true, colour },
      ])
      .filter((ghost) => ghost !== undefined);
  }

  private shownToOthers(): HeldPiece | undefined {
    const drafted = this.draft.gathered.value?.set;
    const piece = this.floating.value ?? (drafted && pieceOf({ ...plainPattern(drafted), size: this.size }));
    return piece ? heldPiece(piece) : undefined;
  }

  /** `shown` is drawn over the picture until that holds the change. Its labels change once the cells have landed. */
  private send(change: Change | Promise<Change>, shown: Stroke, move?: SelectionMove): Promise<void> {
    const { sending } = this;
    const land = async (): Promise<void> => {
      sending.value = [...sending.value, shown];
      const step: Step = { kind: 'edit', move };
      try {
        step.generation = (await this.board.edit(await change)).generation;
      } finally {
        sending.value = sending.value.filter((each) => each !== shown);
      }
      this.history.note(step);
      try {
        step.labels = await this.changeLabels(shown.labels ?? {});
      } catch (error) {
        this.notify({ ...problem(error), text: `The labels stay as they were. ${problem(error).text}` });
      }
    };
    return this.undoer.follow(land());
  }

  /** Returns the part of the change that made a difference, if any did, since only that may be undone. */
  private async changeLabels(wanted: LabelChange): Promise<LabelChange | undefined> {
    const { board, size } = this;
    const change = labelChanges(board.labels, relabelled(board.labels, wanted, size), size);
    if (change) await board.relabel(change);
    return change;
  }

  private attempt(edit: Promise<void>): Promise<boolean> {
    return edit.then(
      () => true,
      (error) => {
        this.notify(problem(error));
        return false;
      },
    );
  }

  private decorate(overlay: Overlay): void {
    const { ghosts, outlines } = overlay;
    const { colour } = this;
    const { accent } = this.viewport.palette.value;
    const [floating, selection, cursor] = [this.floating.value, this.selection.value, this.cursor.value];
    ghosts.push(...this.ghosts());
    drawLabels(this.draft.gathered.value?.labels.add ?? [], this.viewport, overlay);
    if (floating) drawLabels(labelsInPlace(floating), this.viewport, overlay);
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
