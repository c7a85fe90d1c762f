import type { Algorithm } from '@colife/shared/algorithms/algorithm.ts';
import { openAlone, runAlone, type Specimen } from '@colife/shared/analysis/isolated.ts';
import type { Cells } from '@colife/shared/cells/cells.ts';
import { emptyCells } from '@colife/shared/cells/states.ts';
import type { Point } from '@colife/shared/cells/torus.ts';
import { withEntry } from '@colife/shared/game/computer.ts';
import { extentOf, TRAY, type TrayPiece, turnedPiece } from '@colife/shared/game/pieces.ts';
import { shifted } from '@colife/shared/game/zones.ts';
import type { CellList, Game, Seat } from '@colife/shared/protocol/game.ts';
import { computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';

/** The board with only this entry on it, some generations on. */
export interface Trial {
  generation: number;
  cells: Cells;
  scores: number[];
  /** It was run, not stepped, and so is shown from further away. */
  isRun?: boolean;
}

type Place = Pick<Seat, 'zone' | 'colour' | 'cells'>;

const RUN = { ms: 2500, mostTicks: 80, slowestTickMs: 200 };
/** A forecast is made at every move of a finger. */
const FORECAST_MS = 50;

/** An entry while it is being made, and the private trials of it. Its cells count from the zone's corner. */
export class EntryDraft {
  readonly tray: TrayPiece[];
  /** Null is the pencil. */
  readonly piece: Signal<TrayPiece | null>;
  readonly turn = signal(0);
  readonly trial = signal<Trial | null>(null);
  /** A cell could not be drawn, since the budget is used up. */
  readonly isRefused = signal(false);
  readonly cells: ReadonlySignal<CellList>;
  /** What the round would come to if nobody else placed anything. */
  readonly forecast: ReadonlySignal<Trial>;
  /** Of the entries tried in a duel, the one whose forecast leads by most. */
  readonly best = signal<{ parts: CellList[]; lead: number } | null>(null);
  /** What was placed, oldest first. */
  private readonly parts = signal<CellList[]>([]);
  private universe: Algorithm | null = null;
  private ticker: ReturnType<typeof setInterval> | undefined;
  private erases = false;

  /** `shared` is a duel's board. In a challenge, an entry runs alone. */
  constructor(
    readonly game: Game,
    readonly place: Place,
    private readonly rule: string,
    private readonly shared?: ReadonlySignal<Specimen>,
  ) {
    this.tray = game.goal.kind === 'duel' ? TRAY.filter(({ cells }) => cells.length <= place.cells) : [];
    this.piece = signal(this.tray[0] ?? null);
    this.cells = computed(() => [
      ...new Map(this.parts.value.flat().map((cell) => [cell.join(), cell])).values(),
    ]);
    this.forecast = computed(() =>
      runAlone(this.start(), (universe) => {
        universe.advance(game.generations, FORECAST_MS);
        return trialOf(universe);
      }),
    );
  }

  /** By the forecast: the player's own score, and the best of the others. */
  get outlook(): { own: number; rival: number } {
    const { scores } = this.forecast.value;
    const { colour } = this.place;
    return { own: scores[colour], rival: Math.max(...scores.filter((_, other) => other !== colour)) };
  }

  get lead(): number {
    return this.outlook.own - this.outlook.rival;
  }

  goBackToBest(): void {
    this.replace([]);
    this.parts.value = this.best.value?.parts ?? [];
  }

  /** Choosing a piece again turns it. */
  choose(piece: TrayPiece | null): void {
    this.turn.value = piece === this.piece.value ? (this.turn.value + 1) % 8 : 0;
    this.piece.value = piece;
  }

  replace(cells: CellList): void {
    this.reset();
    this.isRefused.value = false;
    this.parts.value = cells.length > 0 ? [cells] : [];
  }

  /** A press on a cell of the board, or a drag onto it. */
  touch({ x, y }: Point, isDrag: boolean): void {
    const { zone } = this.place;
    const at = { x: x - zone.x, y: y - zone.y };
    this.reset();
    this.isRefused.value = false;
    if (this.piece.value) this.stamp(turnedPiece(this.piece.value.cells, this.turn.value), at, isDrag);
    else if (at.x >= 0 && at.y >= 0 && at.x < zone.width && at.y < zone.height) this.draw(at, isDrag);
    if (this.shared && this.lead > (this.best.value?.lead ?? Number.NEGATIVE_INFINITY))
      this.best.value = { parts: this.parts.value, lead: this.lead };
  }

  step(): void {
    clearInterval(this.ticker);
    this.advance(1, this.trial.value?.isRun);
  }

  run(): void {
    this.reset();
    const { generations } = this.game;
    const stride = Math.ceil(generations / RUN.mostTicks);
    this.advance(0, true);
    const tick = (): void => {
      const left = generations - (this.trial.value?.generation ?? generations);
      if (left > 0) this.advance(Math.min(stride, left), true);
      else clearInterval(this.ticker);
    };
    this.ticker = setInterval(tick, Math.min(RUN.slowestTickMs, (RUN.ms * stride) / generations));
  }

  /** Back from a trial to the entry. It also frees what the trial held. */
  reset(): void {
    clearInterval(this.ticker);
    this.universe?.dispose();
    this.universe = this.trial.value = null;
  }

  private start(): Specimen {
    const { goal, given = [] } = this.game;
    const board = this.shared?.value ?? { cells: emptyCells('colours'), rule: this.rule };
    return withEntry(board, this.place, goal.kind === 'predict' ? given : [...given, ...this.cells.value]);
  }

  private advance(generations: number, isRun?: boolean): void {
    this.universe ??= openAlone(this.start());
    this.universe.advance(generations, FORECAST_MS);
    this.trial.value = { ...trialOf(this.universe), isRun };
  }

  /** The oldest pieces make way when the budget is used up, so that trying another place takes one tap. */
  private stamp(cells: CellList, middle: Point, isDrag: boolean): void {
    const { zone, cells: budget } = this.place;
    const [width, height] = extentOf(cells);
    const within = (at: number, length: number, side: number): number =>
      Math.max(0, Math.min(side - length, at - Math.floor(length / 2)));
    const corner = { x: within(middle.x, width, zone.width), y: within(middle.y, height, zone.height) };
    const parts = [...this.parts.value.slice(0, isDrag ? -1 : undefined), shifted(cells, corner)];
    while (new Set(parts.flat().map(String)).size > budget) parts.shift();
    this.parts.value = parts;
  }

  private draw({ x, y }: Point, isDrag: boolean): void {
    const isOther = ([column, row]: [number, number]): boolean => column !== x || row !== y;
    const isThere = !this.cells.value.every(isOther);
    if (!isDrag) this.erases = isThere;
    if (this.erases) this.parts.value = this.parts.value.map((part) => part.filter(isOther));
    else if (isThere) return;
    else if (this.cells.value.length >= this.place.cells) this.isRefused.value = true;
    else this.parts.value = [...this.parts.value, [[x, y]]];
  }
}

function trialOf(universe: Algorithm): Trial {
  return { generation: universe.generation, cells: universe.cells(), scores: universe.scores };
}
