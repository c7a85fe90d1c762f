import type { Specimen } from '@colife/shared/analysis/isolated.ts';
import { shifted } from '@colife/shared/game/zones.ts';
import type { Game, Round, Seat } from '@colife/shared/protocol/game.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import { computed, effect, type ReadonlySignal, signal, untracked } from '@preact/signals';
import { Disposer } from '../../../board/disposer.ts';
import type { RoomEvents } from '../../../connection/room-connection.ts';
import { hasCode, problem } from '../../../tools/notify.ts';
import type { RoomViewModel } from '../../board/room-view-model.ts';
import { eventSignals } from '../../common/event-signals.ts';
import { EntryDraft } from './entry-draft.ts';
import type { Scene } from './paint-scene.ts';
import { aroundZone, draftScene, widened } from './scenes.ts';

const CLOCK_TICK_MS = 250;

/** What the page for playing shows of a room's match, and this player's entry. */
export class MatchModel {
  readonly round: ReadonlySignal<Round | null>;
  readonly seat: ReadonlySignal<Seat | undefined>;
  /** While this player has a round to place in. */
  readonly draft = signal<EntryDraft | null>(null);
  readonly secondsLeft = signal(0);
  readonly picture: ReadonlySignal<Picture>;
  /** The whole arena. */
  readonly overview: ReadonlySignal<Scene>;
  readonly scene: ReadonlySignal<Scene>;
  private readonly disposer = new Disposer();
  /** What to send again when the connection is back. */
  private unsent: { ready: boolean } | null = null;

  constructor(readonly room: RoomViewModel) {
    const { connection } = room;
    const track = eventSignals<keyof RoomEvents>(connection, this.disposer);
    this.round = track('round', () => connection.round);
    this.picture = track('frame', () => ({ ...connection.picture }));
    this.seat = computed(() => {
      const round = this.round.value;
      return round?.zone ? round.seats.find(({ playerId }) => playerId === connection.self.id) : undefined;
    });
    this.overview = computed(() => this.wholeArena());
    this.scene = computed(() => this.chooseScene());
    const arena = computed(() => JSON.stringify(this.round.value?.arena ?? null));
    const turn = computed(() => {
      const round = this.round.value;
      return round?.phase === 'placing' && round.zone ? `${round.match} ${round.number}` : null;
    });
    const isOnline = computed(() => room.status.value === 'online');
    this.disposer.add(
      effect(() => {
        const box = JSON.parse(arena.value);
        // Without a connection, the view is asked for again on rejoining.
        if (box) connection.view(box).catch(() => {});
      }),
      effect(() => (turn.value ? untracked(() => this.openDraft()) : undefined)),
      effect(() => {
        if (isOnline.value && this.unsent) untracked(() => this.send(this.unsent?.ready ?? false));
      }),
      effect(() => this.countDown(this.round.value?.remainingMs ?? 0)),
    );
  }

  /** The page for playing shows only in a room that has one. */
  get game(): Game {
    return this.room.state.value.game as Game;
  }

  get isDuel(): boolean {
    return this.game?.goal.kind === 'duel';
  }

  get isReady(): boolean {
    return this.round.value?.ready.includes(this.room.connection.self.id) ?? false;
  }

  /** Every change is sent as a draft, so that it outlasts a reload and lands if the time runs out. */
  async send(ready: boolean): Promise<void> {
    const draft = this.draft.value;
    if (!draft) return;
    this.unsent = null;
    try {
      await this.room.connection.enter(shifted(draft.cells.value, draft.place.zone), { ready });
    } catch (error) {
      if (hasCode(error, 'offline') || hasCode(error, 'unavailable')) this.unsent = { ready };
      else this.room.page.notify(problem(error));
    }
  }

  dispose(): void {
    this.disposer.dispose();
  }

  private openDraft(): () => void {
    const { connection, state } = this.room;
    const seat = this.seat.value as Seat;
    const { rule } = state.value;
    const board = computed((): Specimen => {
      const { tiles, size, wrap } = this.picture.value;
      return { cells: tiles, rule, size, wrap };
    });
    const draft = new EntryDraft(this.game, seat, rule, this.isDuel ? board : undefined);
    this.draft.value = draft;
    connection.entry().then(
      (cells) =>
        draft.cells.value.length > 0 || draft.replace(shifted(cells, { x: -seat.zone.x, y: -seat.zone.y })),
      () => {},
    );
    return () => {
      draft.reset();
      this.draft.value = this.unsent = null;
    };
  }

  private countDown(remainingMs: number): () => void {
    const end = performance.now() + remainingMs;
    const tick = (): void => {
      this.secondsLeft.value = Math.max(0, Math.ceil((end - performance.now()) / 1000));
    };
    const timer = setInterval(tick, CLOCK_TICK_MS);
    tick();
    return () => clearInterval(timer);
  }

  private wholeArena(): Scene {
    const { tiles: cells, size, wrap } = this.picture.value;
    const { arena = { x: 0, y: 0, width: 1, height: 1 }, seats = [] } = this.round.value ?? {};
    const zones = seats.map((seat) => {
      const isOwn = seat === this.seat.value;
      return { box: seat.zone, colour: seat.colour, isOwn, label: isOwn ? 'You' : seat.name };
    });
    return { view: widened(arena, 0.5), size, wrap, cells, zones };
  }

  private chooseScene(): Scene {
    const [draft, seat, overview] = [this.draft.value, this.seat.value, this.overview.value];
    if (!this.game) return overview;
    if (draft) return draftScene(draft, this.isDuel ? overview : undefined);
    return seat && !this.isDuel ? { ...overview, view: aroundZone(seat.zone, this.game, true) } : overview;
  }
}
