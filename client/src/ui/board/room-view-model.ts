import type { Presence } from '@colife/shared/protocol/events.ts';
import type { Ballot, ChatLine, Pulse, RoomState, Self } from '@colife/shared/protocol/model.ts';
import type { Access, Areas } from '@colife/shared/protocol/people.ts';
import { computed, effect, type ReadonlySignal } from '@preact/signals';
import { type Context, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { Disposer } from '../../board/disposer.ts';
import { RoomBoard } from '../../board/room-board.ts';
import type { ConnectionStatus, RoomConnection, RoomEvents } from '../../connection/room-connection.ts';
import { placeFromFragment } from '../../view/place-link.ts';
import { eventSignals } from '../common/event-signals.ts';
import { onRenameInOtherTab, playerName } from '../common/storage.ts';
import { areasDecorator } from './area-outlines.ts';
import { BoardViewModel, useBoardModel } from './board-view-model.ts';
import type { PageViewModel } from './page-view-model.ts';
import { Presenting } from './presenting.ts';
import { roomFiles } from './room-files.ts';
import { keepUnlandedWork } from './unlanded-work.ts';

/** The two parts of a room's path: /r/ID for players, /watch/ID for spectators. */
export interface Address {
  route: 'r' | 'watch';
  id: string;
}

/** What the controls show of a room's people, chat, ballots and settings. */
export class RoomViewModel {
  readonly status: ReadonlySignal<ConnectionStatus>;
  /** This spectator has no socket, and is a few seconds behind. */
  readonly onBroadcast: ReadonlySignal<boolean>;
  readonly self: ReadonlySignal<Self>;
  readonly access: ReadonlySignal<Access>;
  readonly areas: ReadonlySignal<Areas>;
  readonly state: ReadonlySignal<RoomState>;
  readonly presence: ReadonlySignal<Presence>;
  readonly pulse: ReadonlySignal<Pulse>;
  readonly ballot: ReadonlySignal<Ballot | null>;
  readonly chat: ReadonlySignal<ChatLine[]>;
  readonly ownVote: ReadonlySignal<boolean | null>;
  /** The room's own universe. Controls that work on whichever board is on screen call `useBoardModel`. */
  readonly boardModel: BoardViewModel;
  readonly presenting: Presenting;
  /** Entries up to this time were there before this visit. */
  readonly chronicledOnArrival: number;
  private readonly linkId: ReadonlySignal<string>;
  private readonly disposer = new Disposer();

  constructor(
    readonly connection: RoomConnection,
    private readonly enteredBy: Address,
    readonly page: PageViewModel,
  ) {
    const track = eventSignals<keyof RoomEvents>(connection, this.disposer);
    this.chronicledOnArrival = connection.state.chronicledAt;
    this.status = track('status', () => connection.status);
    this.onBroadcast = track('access', () => connection.broadcast);
    this.access = track('access', () => connection.access);
    this.areas = track('areas', () => connection.areas);
    this.self = track('access', () => connection.self);
    const board = new RoomBoard(connection);
    this.state = track('state', () => board.state);
    this.presence = track('presence', () => connection.presence);
    this.pulse = track('pulse', () => connection.pulse);
    this.ballot = track('ballot', () => connection.ballot);
    this.ownVote = track('ownVote', () => connection.ownVote);
    this.chat = track('chat', () => [...connection.chat]);
    this.linkId = computed(
      () => this.access.value[enteredBy.route === 'r' ? 'playId' : 'watchId'] ?? enteredBy.id,
    );
    this.boardModel = new BoardViewModel(
      board,
      roomFiles(() => this.api),
      this.page,
    );

    const { viewport } = this.boardModel;
    const { game, whenSettled } = connection.state;
    // In a room that goes on by itself, players too have come to watch.
    const watches = connection.self.spectator || whenSettled !== 'stay';
    viewport.followsAction.value = watches && !game && !placeFromFragment(location.hash);
    this.presenting = new Presenting(
      connection,
      viewport,
      track('presentation', () => connection.presentation),
      page.screens,
    );
    this.disposer.add(
      this.presenting.start(),
      viewport.decorate(areasDecorator(connection, viewport)),
      viewport.redrawOn(this.areas),
      connection.on('round', () => viewport.redraw()),
      effect(() => {
        if (!this.presence.value.players.some(({ id }) => id === viewport.following.value))
          viewport.follow(null);
      }),
    );
    document.addEventListener('visibilitychange', () => connection.setHidden(document.hidden), {
      signal: this.disposer.signal,
    });
    if (document.hidden) connection.setHidden(true);
    this.followStoredName();
    // A player's id outlasts the room's links.
    if (!connection.self.spectator)
      this.disposer.add(keepUnlandedWork(this.boardModel.editor, () => connection.self.id));
  }

  toggleFollowing(playerId: string): void {
    const { viewport } = this.boardModel;
    if (this.onBroadcast.value)
      this.page.notify({ text: "You watch the room's broadcast, which shows no one's pointer or view." });
    else viewport.follow(viewport.following.value === playerId ? null : playerId);
  }

  /** A spectator who has no player link, with a host at hand to give it. */
  get mayAskToPlay(): boolean {
    const { playId, ownRequest } = this.access.value;
    return (
      !this.onBroadcast.value &&
      !playId &&
      ownRequest !== 'waiting' &&
      this.presence.value.players.some(({ host }) => host)
    );
  }

  /** It follows when the host replaces the link. */
  get address(): Address {
    return { route: this.enteredBy.route, id: this.linkId.value };
  }

  /** Where the room's HTTP routes begin. */
  get api(): string {
    const { route, id } = this.address;
    return `/api/${route === 'r' ? 'rooms' : 'watch'}/${id}`;
  }

  /** Tabs are one player, and each tells the server its name when it rejoins. So all take up the stored one. */
  private followStoredName(): void {
    const { connection, disposer } = this;
    if (connection.self.spectator) return;
    // If this fails for want of a connection, it is done again on rejoining.
    const adopt = (): Promise<void> => connection.rename(playerName()).catch(() => {});
    onRenameInOtherTab(adopt, disposer.signal);
    disposer.add(
      this.status.subscribe(
        (status) => status === 'online' && connection.self.name !== playerName() && adopt(),
      ),
    );
  }

  /** Leaves the room. */
  dispose(): void {
    this.boardModel.dispose();
    this.disposer.dispose();
    this.connection.leave();
  }
}

export const RoomContext: Context<RoomViewModel | null> = createContext<RoomViewModel | null>(null);

export function useRoom(): RoomViewModel {
  return useContext(RoomContext) as RoomViewModel;
}

/** For controls that /solo has too. */
export function useRoomIfAny(): RoomViewModel | null {
  return useContext(RoomContext);
}

/** Null also while a sandbox or the past is on screen. */
export function useRoomOnScreen(): RoomViewModel | null {
  const [model, room] = [useBoardModel(), useRoomIfAny()];
  return room?.boardModel === model ? room : null;
}
