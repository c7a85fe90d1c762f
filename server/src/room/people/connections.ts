import { Alarm } from '@colife/shared/clock.ts';
import type { CastVote, Welcome } from '@colife/shared/protocol/events.ts';
import { PROTOCOL_VERSION } from '@colife/shared/protocol/limits.ts';
import type { Player } from '@colife/shared/protocol/model.ts';
import type { Access } from '@colife/shared/protocol/people.ts';
import type { Fault } from '@colife/shared/refusal.ts';
import type { Announcer } from '../../feed/announcer.ts';
import { valuesOf } from '../../feed/announcer.ts';
import type { Audience } from '../../feed/audience.ts';
import type { Peer } from '../../feed/peer.ts';
import { Viewer } from '../../feed/viewer.ts';
import type { RoomRecords, SocketLinkKind } from '../ledger/room-records.ts';
import type { ChatLog } from './chat-log.ts';
import { MaskedPeer } from './masked-peer.ts';
import { guestName, type Members } from './members.ts';
import { type Admission, type Handlers, readerOf, Session } from './session.ts';

const PULSE_MS = 1000;

export interface ConnectionHooks {
  joined(session: Session): void;
  left(session: Session, onPurpose: boolean): void;
  voteOf(playerId: string): boolean | null;
  accessOf(session: Session): Access;
}

/** The connections of a room: their coming and going. */
export class Connections {
  /** Each session's peer is held unmasked here, since `access` may have to tell a spectator the player link. */
  private readonly sessions = new Map<Session, Peer>();
  private readonly pulseAlarm: Alarm;
  private lastPulse = '';

  constructor(
    private readonly audience: Audience,
    private readonly announcer: Announcer,
    private readonly members: Members,
    private readonly chat: ChatLog,
    private readonly records: RoomRecords,
    private readonly hooks: ConnectionHooks,
  ) {
    this.pulseAlarm = new Alarm(audience.clock, () => this.beat());
  }

  get all(): Session[] {
    return [...this.sessions.keys()];
  }

  /** The spectators, the latest to arrive first. */
  get spectators(): Player[] {
    const watching = this.all.filter(({ spectator }) => spectator).reverse();
    const byId = new Map(watching.map(({ playerId, firstName }) => [playerId, firstName]));
    return [...byId].map(([id, name]) => ({ id, name, colour: 0, host: false }));
  }

  isSpectating(playerId: string): boolean {
    return this.all.some((session) => session.spectator && session.playerId === playerId);
  }

  /** Those who are here and have been told that kind of link. */
  idsAt(linkKind: SocketLinkKind): string[] {
    const told = this.all.filter((session) => linkKind === 'watch' || session.linkKind === linkKind);
    return [...new Set(told.map(({ playerId }) => playerId))];
  }

  /** Sends one person's connections, or everyone's, their present name, role and links. */
  tellAccess(playerId?: string): void {
    this.tellAccessWhere((session) => playerId === undefined || session.playerId === playerId);
  }

  tellAccessWhere(concerns: (session: Session) => boolean): void {
    for (const [session, peer] of this.sessions) {
      if (concerns(session)) peer.send('access', this.accessOf(session));
    }
  }

  tellVote(playerId: string, vote: CastVote): void {
    for (const session of this.sessions.keys())
      if (session.playerId === playerId) session.viewer.peer.send('vote', vote);
  }

  join(admission: Admission, peer: Peer, handlers: Handlers): Session {
    const { playerId: id, name, spectator, host } = admission;
    const player = spectator
      ? { id, name: name ?? guestName(id), colour: 0, host }
      : this.members.join(admission);
    if (!spectator) this.announcer.announce('presence');
    const masked = new MaskedPeer(peer, readerOf(admission), this.records);
    const viewer = new Viewer(masked, spectator);
    const session = new Session(admission, player.name, viewer, {
      handlers,
      records: this.records,
      role: () => this.members.roleOf(id, host),
      left: (leaver, onPurpose) => this.part(leaver, onPurpose),
    });
    this.sessions.set(session, peer);
    this.audience.groupOf(viewer).add(viewer);
    const { ruleFile, ...welcome } = this.welcome(
      { ...player, host, spectator, role: session.role },
      session,
    );
    peer.send('welcome', {
      ...masked.shown('welcome', { ...welcome, ruleFile: null }),
      ruleFile,
      access: this.accessOf(session),
    });
    this.hooks.joined(session);
    if (!this.pulseAlarm.isSet) this.pulseAlarm.set(PULSE_MS);
    return session;
  }

  expel(concerns: (session: Session) => boolean, fault: Fault): void {
    for (const session of this.all.filter(concerns)) {
      session.leave(true);
      session.viewer.peer.close(fault);
    }
  }

  /**
   * Closes every connection, after the answers that are on their way, such as the one to the host who deleted the
   * room.
   */
  closeAll(fault: Fault): Promise<void> {
    const sessions = this.all;
    this.announcer.stop();
    this.pulseAlarm.clear();
    this.audience.players.clear();
    this.audience.spectators.clear();
    this.sessions.clear();
    for (const session of sessions) session.leave(true);
    return new Promise((resolve) => {
      this.audience.clock.after(0, () => {
        for (const { viewer } of sessions) viewer.peer.close(fault);
        resolve();
      });
    });
  }

  private part(session: Session, onPurpose: boolean): void {
    const { viewer, playerId, spectator, host } = session;
    this.sessions.delete(session);
    this.audience.groupOf(viewer).delete(viewer);
    if (!spectator) this.members.leave(playerId, host);
    this.hooks.left(session, onPurpose);
    if (!spectator) this.announcer.announce('presence');
  }

  private accessOf(session: Session): Access {
    const access = this.hooks.accessOf(session);
    return { ...this.records.mask.hide(access, readerOf(session)), playId: access.playId };
  }

  private welcome(self: Welcome['self'], session: Session): Welcome {
    return {
      protocol: PROTOCOL_VERSION,
      self,
      watchId: this.records.links.watch,
      ...valuesOf(this.announcer.topics),
      vote: this.hooks.voteOf(self.id),
      chat: this.chat.recent,
      access: this.hooks.accessOf(session),
    };
  }

  private beat(): void {
    if (this.audience.size === 0) return;
    this.pulseAlarm.set(PULSE_MS);
    const pulse = JSON.stringify(this.announcer.topics.pulse());
    if (pulse !== this.lastPulse) this.announcer.announce('pulse');
    this.lastPulse = pulse;
  }
}
