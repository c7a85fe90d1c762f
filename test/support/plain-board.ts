// A board that is a plain list of cells, with no room behind it.

import type { Board, BoardEvent, BoardState, Change } from '../../client/src/board/board.ts';
import { Cells } from '../../shared/src/cells/cells.ts';
import { type Box, boxContains, FULL_SIZE } from '../../shared/src/cells/torus.ts';
import { encodeState } from '../../shared/src/cells/universe-state.ts';
import { type Label, type LabelChange, relabelled } from '../../shared/src/pattern/labels.ts';
import type { Landing, Outcome, PopulationGraph, Proposal } from '../../shared/src/protocol/model.ts';
import type { Picture } from '../../shared/src/protocol/picture.ts';
import { listCells } from './cell-lists.ts';
import type { Cell } from './plain-life.ts';

export class PlainBoard implements Board {
  picture: Picture = {
    size: FULL_SIZE,
    generation: 0,
    population: 0,
    running: false,
    bounds: null,
    areal: null,
    verdict: null,
    markers: [],
    wrap: true,
    states: 2,
    scores: [],
    window: null,
    tiles: new Cells(),
  };
  state: BoardState = {
    name: 'Plain',
    rule: 'B3/S23',
    size: FULL_SIZE,
    running: false,
    speed: { delayMs: 100, generationsPerStep: 1 },
    timeline: 0,
    start: 0,
    pastDropped: false,
    futureEnd: null,
    notes: { name: null, author: null, comments: [] },
    trouble: null,
  };
  graphIntervalMs = 1000;
  mayDraw = true;
  mayPropose = true;
  mayReplace = true;
  mayChangeRule = true;
  deciding = false;
  awaitsConsent = false;
  task = null;
  colour = 0;
  others = [];
  labels: Label[] = [];
  readonly proposals: Proposal[] = [];
  readonly listeners = new Set<{ event: BoardEvent; listener(): void }>();
  private readonly past: Cell[][] = [];
  private future: Cell[][] = [];

  constructor(public cells: Cell[] = []) {}

  on(event: BoardEvent, listener: () => void): () => void {
    const entry = { event, listener };
    this.listeners.add(entry);
    return () => this.listeners.delete(entry);
  }

  emit(event: BoardEvent): void {
    for (const entry of this.listeners) if (entry.event === event) entry.listener();
  }

  async read(box: Box): Promise<Cells> {
    return Cells.fromCells(this.cells.filter(([x, y]) => boxContains(box, x, y, FULL_SIZE)));
  }

  async copy(): Promise<Uint8Array> {
    const { generation } = this.picture;
    return encodeState({
      ...this.state,
      generation,
      areal: null,
      verdict: null,
      cells: Cells.fromCells(this.cells),
    });
  }

  async edit({ set = new Cells(), clear, clearBox }: Change): Promise<Landing> {
    const kept = this.cells.filter(
      ([x, y]) => !clear?.has(x, y) && !(clearBox && boxContains(clearBox, x, y, FULL_SIZE)),
    );
    this.past.push(this.cells);
    this.future = [];
    return this.show(listCells(Cells.fromCells([...kept, ...listCells(set)])));
  }

  async propose(proposal: Proposal): Promise<Outcome> {
    this.proposals.push(proposal);
    if (proposal.kind === 'undo' || proposal.kind === 'redo') {
      const [from, to] = proposal.kind === 'undo' ? [this.past, this.future] : [this.future, this.past];
      to.push(this.cells);
      this.show(from.pop() as Cell[]);
    }
    return { passed: true };
  }

  async graph(): Promise<PopulationGraph> {
    return { points: [], edits: [] };
  }

  async relabel(change: LabelChange): Promise<void> {
    this.labels = relabelled(this.labels, change, FULL_SIZE);
    this.emit('labels');
  }

  async view(): Promise<void> {}

  async follow(): Promise<void> {}

  point(): void {}

  private lastEditId = 0;

  private show(cells: Cell[]): Landing {
    this.cells = cells;
    this.emit('picture');
    return { generation: this.picture.generation, id: ++this.lastEditId };
  }
}
