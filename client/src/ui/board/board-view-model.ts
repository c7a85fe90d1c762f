import type { Label } from '@colife/shared/pattern/labels.ts';
import type { ChronicleEntry } from '@colife/shared/protocol/chronicle.ts';
import type { Proposal, Task } from '@colife/shared/protocol/model.ts';
import { Turns } from '@colife/shared/turns.ts';
import { type ReadonlySignal, signal } from '@preact/signals';
import { type Context, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Board, BoardEvent, BoardFiles, BoardState } from '../../board/board.ts';
import { Disposer } from '../../board/disposer.ts';
import { Caret } from '../../tools/caret.ts';
import { Editor } from '../../tools/editor.ts';
import { labelsDecorator } from '../../tools/label-shapes.ts';
import { othersDecorator } from '../../tools/others.ts';
import { Selection } from '../../tools/selection.ts';
import { patternBox } from '../../tools/shown-cells.ts';
import { Viewport } from '../../view/viewport.ts';
import { eventSignals } from '../common/event-signals.ts';
import { InFlight } from '../common/in-flight.ts';
import { type Figures, throttledFigures } from './figures.ts';
import type { PageViewModel } from './page-view-model.ts';

/** What the controls show of one board and do to it: its camera, its tools and its time. */
export class BoardViewModel {
  readonly state: ReadonlySignal<BoardState>;
  readonly task: ReadonlySignal<Task | null>;
  readonly labels: ReadonlySignal<readonly Label[]>;
  readonly figures: ReadonlySignal<Figures>;
  readonly mayDraw: ReadonlySignal<boolean>;
  readonly mayPropose: ReadonlySignal<boolean>;
  readonly mayReplace: ReadonlySignal<boolean>;
  readonly mayChangeRule: ReadonlySignal<boolean>;
  readonly viewport: Viewport;
  readonly editor: Editor;
  readonly selection: Selection;
  readonly caret: Caret;
  readonly upload = signal<{ name: string; progress: number } | null>(null);
  /** The entries of a room's chronicle that this timeline's past still bears out. */
  readonly marks = signal<ChronicleEntry[]>([]);
  /** Of a random fill, in percent. */
  readonly density = signal(37);
  readonly openProposals = new InFlight<boolean>();
  /** How often a proposal from here has been seen on a ballot. */
  private ballots = 0;
  private readonly turns = new Turns();
  private readonly disposer = new Disposer();

  constructor(
    readonly board: Board,
    readonly files: BoardFiles,
    readonly page: PageViewModel,
  ) {
    const track = eventSignals<BoardEvent>(board, this.disposer);
    this.state = track('state', () => board.state);
    this.task = track('task', () => board.task);
    this.labels = track('labels', () => board.labels);
    this.mayDraw = track('state', () => board.mayDraw);
    this.mayPropose = track('state', () => board.mayPropose);
    this.mayReplace = track('state', () => board.mayReplace);
    this.mayChangeRule = track('state', () => board.mayChangeRule);
    this.figures = throttledFigures(board, this.disposer);
    this.disposer.add(board.on('ballot', () => (this.ballots += Number(board.awaitsConsent))));
    this.viewport = new Viewport(board, page.view);
    this.disposer.add(this.viewport.decorate(othersDecorator(board, this.viewport)));
    this.disposer.add(this.viewport.decorate(labelsDecorator(board, this.viewport)));
    this.editor = new Editor(board, this.viewport, page.notify);
    this.selection = new Selection(this.editor);
    this.caret = new Caret(this.editor, this.selection);
  }

  /** True once it has been carried out. Rejects if it is refused. Asking again meanwhile changes nothing. */
  propose(proposal: Proposal): Promise<boolean> {
    return this.openProposals.share(proposal, async () => {
      const { passed, stopped } = await this.board.propose(proposal);
      if (!passed) this.page.notify({ text: 'Your proposal did not pass.' });
      return passed && !stopped;
    });
  }

  /**
   * For a move that is relative to the present, such as one generation back: quick presses add up, since
   * each is drafted when the last has been carried out. During a ballot nothing waits, and presses that were
   * waiting when one opened are dropped, since the voters agreed to one move.
   */
  proposeInTurn(draft: () => Proposal | null): Promise<unknown> {
    const { ballots } = this;
    const propose = async (): Promise<unknown> => {
      const proposal = ballots === this.ballots ? draft() : null;
      return proposal && this.propose(proposal);
    };
    return this.board.deciding || this.board.task ? propose() : this.turns.take(propose);
  }

  /** Ahead lies the future that a rewind left, if there is one, with its edits. */
  goTo(generation: number): Promise<boolean> {
    const keptFuture = this.board.state.futureEnd !== null && generation > this.board.picture.generation;
    return this.propose({ kind: 'goto', generation, ...(keptFuture && { keptFuture }) });
  }

  /** For a proposal that replaces the universe: whoever asked for the new one wants to see it. */
  async proposeAndShow(proposal: Proposal): Promise<void> {
    if (!(await this.propose(proposal))) return;
    this.editor.selection.value = null;
    if (!this.viewport.autoscale.value && !this.viewport.followsAction.value) await this.fitPattern();
  }

  async fitPattern(): Promise<void> {
    this.viewport.fit(await patternBox(this.board));
  }

  /** The board itself stays open. */
  dispose(): void {
    for (const part of [this.caret, this.editor, this.viewport, this.disposer]) part.dispose();
  }
}

export const BoardContext: Context<BoardViewModel | null> = createContext<BoardViewModel | null>(null);

/** The board that is on screen. */
export function useBoardModel(): BoardViewModel {
  return useContext(BoardContext) as BoardViewModel;
}
