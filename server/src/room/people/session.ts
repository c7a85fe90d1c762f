import { COMMANDS, type Command, type CommandName, type Payload } from '@colife/shared/protocol/commands.ts';
import type { Role } from '@colife/shared/protocol/people.ts';
import { mayDraw, refusalOfRank } from '@colife/shared/protocol/permissions.ts';
import { type Fault, Refusal } from '@colife/shared/refusal.ts';
import { Turns } from '@colife/shared/turns.ts';
import type { Viewer } from '../../feed/viewer.ts';
import { type AsJob, onBehalfOf } from '../../memory/requester.ts';
import type { KeyKind, RoomRecords, SocketLinkKind } from '../ledger/room-records.ts';

export const REMOVED: Fault = { code: 'removed', message: 'The host removed you from this room.' };

/** For so long, a presentation or a request to play waits for a connection that has dropped. */
export const DROP_MS = 10_000;

/** Who a connection is, once the room has agreed to let it in. */
export interface Admission {
  playerId: string;
  name: string | undefined;
  colour?: number;
  spectator: boolean;
  host: boolean;
  linkKind: SocketLinkKind;
  /** The id in the link that they came by. */
  link: string;
  /** Their hashed address, as `addressIn` gives it. */
  address: string | undefined;
}

/** The strongest kind of key that they may find in a text. */
export function readerOf({ host, spectator }: Pick<Admission, 'host' | 'spectator'>): KeyKind {
  if (host) return 'host';
  return spectator ? 'watch' : 'room';
}

/** What each command does, once its sender is known to have the right. */
export type Handlers = {
  [Name in CommandName]: (session: Session, payload: Payload<Name>, asJob: AsJob) => unknown;
};

export interface SessionRoom {
  handlers: Handlers;
  records: RoomRecords;
  role(): Role;
  left(session: Session, onPurpose: boolean): void;
}

/** One connection's dealings with a room. */
export class Session {
  readonly playerId: string;
  readonly spectator: boolean;
  readonly host: boolean;
  readonly linkKind: SocketLinkKind;
  readonly link: string;
  readonly address: string | undefined;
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
      link: this.link,
      address: this.address,
    } = admission);
  }

  get role(): Role {
    return this.room.role();
  }

  get mayDraw(): boolean {
    return mayDraw(this, this.room.records.settings);
  }

  /** Without `asJob`, the command's work on files takes the room's share. */
  async handle(
    { name, payload }: Command,
    asJob: AsJob = (work) => work(onBehalfOf(this.room.records.id)),
  ): Promise<unknown> {
    const { handlers, records } = this.room;
    const refusal = this.left ? gone() : refusalOfRank(this, records.settings, COMMANDS[name].rank);
    if (refusal) throw refusal;
    try {
      const answer = (await handlers[name](this, payload as never, asJob)) ?? null;
      return records.mask.hide(answer, readerOf(this));
    } catch (error) {
      throw records.mask.hideInError(error, readerOf(this));
    }
  }

  /** Runs a connection's queries one at a time, and drops them once it has gone. */
  query<Value>(job: () => Promise<Value>): Promise<Value> {
    return this.queries.take(() => (this.left ? Promise.reject(gone()) : job()));
  }

  /** A connection that merely dropped is not `onPurpose`. */
  leave(onPurpose: boolean): void {
    if (this.left) return;
    this.left = true;
    this.room.left(this, onPurpose);
  }
}

export function gone(): Refusal {
  return new Refusal('unavailable', 'You are no longer in the room.');
}
