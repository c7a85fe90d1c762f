import type { Command, CommandName, Payload } from '@colife/shared/protocol/commands.ts';
import type { RoomSettings } from '@colife/shared/protocol/model.ts';
import type { Role } from '@colife/shared/protocol/people.ts';
import { mayDraw, moderates, refusalToDraw, refusalToTakePart } from '@colife/shared/protocol/permissions.ts';
import { type Fault, Refusal } from '@colife/shared/refusal.ts';
import { Turns } from '@colife/shared/turns.ts';
import type { Viewer } from '../../feed/viewer.ts';
import type { LinkKind } from '../ledger/room-records.ts';

export const REMOVED: Fault = { code: 'removed', message: 'The host removed you from this room.' };

/** Who a connection is, once the room has agreed to let it in. */
export interface Admission {
  playerId: string;
  name: string | undefined;
  colour?: number;
  spectator: boolean;
  host: boolean;
  linkKind: LinkKind;
  /** What the link that they came by ends in. */
  link: string;
}

/** A `player` may be muted, and a `participant` is not. */
type Rank = 'anyone' | 'player' | 'participant' | 'drawer' | 'moderator' | 'host';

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
  'ask-to-play': 'anyone',
  point: 'player',
  propose: 'participant',
  vote: 'participant',
  chat: 'participant',
  rename: 'participant',
  'pick-colour': 'participant',
  'save-snapshot': 'participant',
  edit: 'drawer',
  relabel: 'drawer',
  undo: 'drawer',
  redo: 'drawer',
  veto: 'moderator',
  people: 'moderator',
  'set-role': 'moderator',
  protect: 'moderator',
  unprotect: 'moderator',
  plots: 'moderator',
  'remove-guest': 'moderator',
  'remove-vandal': 'moderator',
  'let-back': 'moderator',
  present: 'moderator',
  invite: 'host',
  decline: 'host',
  'replace-link': 'host',
  configure: 'host',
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
  role(): Role;
  left(session: Session, onPurpose: boolean): void;
}

/** One connection's dealings with a room. */
export class Session {
  readonly playerId: string;
  readonly spectator: boolean;
  readonly host: boolean;
  readonly linkKind: LinkKind;
  private readonly queries = new Turns();
  private left = false;

  constructor(
    admission: Admission,
    /** The name that it was welcomed by, which a spectator keeps. */
    readonly firstName: string,
    readonly viewer: Viewer,
    private readonly room: SessionRoom,
  ) {
    ({
      playerId: this.playerId,
      spectator: this.spectator,
      host: this.host,
      linkKind: this.linkKind,
    } = admission);
  }

  get role(): Role {
    return this.room.role();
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
    if (rank === 'anyone' || (rank === 'player' && !this.spectator)) return;
    const refusal = rank === 'drawer' ? refusalToDraw(this, this.room.settings()) : refusalToTakePart(this);
    if (refusal) throw refusal;
    if (rank === 'moderator' && !moderates(this))
      throw new Refusal('forbidden', 'Only the host or a moderator can do that.');
    if (rank === 'host' && !this.host) throw new Refusal('forbidden', 'Only the host can do that.');
  }
}

export function gone(): Refusal {
  return new Refusal('unavailable', 'You are no longer in the room.');
}
