import type { Command, CommandName, Payload } from '@colife/shared/protocol/commands.ts';
import type { RoomSettings } from '@colife/shared/protocol/model.ts';
import { mayDraw } from '@colife/shared/protocol/permissions.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { Turns } from '@colife/shared/turns.ts';
import type { Viewer } from '../../feed/viewer.ts';

/** Who a connection is, once the room has agreed to let it in. */
export interface Admission {
  playerId: string;
  name: string | undefined;
  spectator: boolean;
  host: boolean;
}

type Rank = 'anyone' | 'player' | 'drawer' | 'host';

/** Every command must be listed here, so a new one cannot be left open by mistake. */
const RANK_NEEDED: Record<CommandName, Rank> = {
  view: 'anyone',
  feed: 'anyone',
  ack: 'anyone',
  resync: 'anyone',
  follow: 'anyone',
  read: 'anyone',
  identify: 'anyone',
  graph: 'anyone',
  history: 'anyone',
  snapshots: 'anyone',
  point: 'player',
  propose: 'player',
  vote: 'player',
  chat: 'player',
  rename: 'player',
  'save-snapshot': 'player',
  edit: 'drawer',
  undo: 'drawer',
  redo: 'drawer',
  configure: 'host',
  'remove-guest': 'host',
  'delete-snapshot': 'host',
  'delete-room': 'host',
};

/** What the commands of these names do, once their sender is known to have the right. */
export type Handlers<Names extends CommandName = CommandName> = {
  [Name in Names]: (session: Session, payload: Payload<Name>) => unknown;
};

export interface SessionRoom {
  handlers: Handlers;
  settings(): RoomSettings;
  left(session: Session, onPurpose: boolean): void;
}

/** One connection's dealings with a room. */
export class Session {
  readonly playerId: string;
  readonly spectator: boolean;
  readonly host: boolean;
  private readonly queries = new Turns();
  private left = false;

  constructor(
    admission: Admission,
    readonly viewer: Viewer,
    private readonly room: SessionRoom,
  ) {
    ({ playerId: this.playerId, spectator: this.spectator, host: this.host } = admission);
  }

  get mayDraw(): boolean {
    return mayDraw(this, this.room.settings());
  }

  async handle({ name, payload }: Command): Promise<unknown> {
    this.authorise(RANK_NEEDED[name]);
    return (await this.room.handlers[name](this, payload as never)) ?? null;
  }

  /** One at a time for each connection, and none for one that has gone. */
  query<Value>(job: () => Promise<Value>): Promise<Value> {
    return this.queries.take(() => (this.left ? Promise.reject(gone()) : job()));
  }

  /** A connection that merely dropped is not `onPurpose`. */
  leave(onPurpose: boolean): void {
    if (this.left) return;
    this.left = true;
    this.room.left(this, onPurpose);
  }

  private authorise(rank: Rank): void {
    if (this.left) throw gone();
    if (rank === 'anyone') return;
    if (this.spectator) throw new Refusal('spectator', 'Spectators can only watch.');
    if (rank === 'drawer' && !this.mayDraw) throw new Refusal('locked', 'The host has locked drawing.');
    if (rank === 'host' && !this.host) throw new Refusal('forbidden', 'Only the host can do that.');
  }
}

export function gone(): Refusal {
  return new Refusal('unavailable', 'You are no longer in the room.');
}
