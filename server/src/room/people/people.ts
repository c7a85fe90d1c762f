import type { Handshake } from '@colife/shared/protocol/handshake.ts';
import type { Player } from '@colife/shared/protocol/model.ts';
import type { Access } from '@colife/shared/protocol/people.ts';
import { moderates } from '@colife/shared/protocol/permissions.ts';
import { fromFault, grouped, Refusal } from '@colife/shared/refusal.ts';
import type { Announcer } from '../../feed/announcer.ts';
import type { Audience } from '../../feed/audience.ts';
import { keyMatches, playerIdOf } from '../keys.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { LinkKind } from '../ledger/room-records.ts';
import { ChatLog } from './chat-log.ts';
import { type ConnectionHooks, Connections } from './connections.ts';
import { EditRights } from './edit-rights.ts';
import { Labelling } from './labelling.ts';
import { Links, linkReplaced } from './links.ts';
import { Members } from './members.ts';
import { Moderation, type ModerationParts } from './moderation.ts';
import { PlayRequests } from './play-requests.ts';
import { Presenter } from './presenter.ts';
import { ProtectedAreas } from './protected-areas.ts';
import { Roster } from './roster.ts';
import { type Admission, REMOVED, type Session } from './session.ts';

export interface PeopleHooks extends Omit<ConnectionHooks, 'accessOf'>, Pick<ModerationParts, 'revertAllBy'> {
  /** That player has another role, or has been removed. */
  rightsChanged(playerId: string, takesPart: boolean): void;
}

/** Who is in a room and what they may do. It puts the parts together, and decides who comes in. */
export class People {
  readonly roster: Roster;
  readonly links: Links;
  readonly members: Members;
  readonly connections: Connections;
  readonly chat: ChatLog;
  readonly areas: ProtectedAreas;
  readonly labels: Labelling;
  readonly rights: EditRights;
  readonly moderation: Moderation;
  readonly presenter: Presenter;
  readonly playRequests: PlayRequests;

  constructor(
    private readonly ledger: Ledger,
    audience: Audience,
    private readonly announcer: Announcer,
    private readonly mostPlayers: number,
    hooks: PeopleHooks,
  ) {
    this.roster = new Roster(ledger);
    this.links = new Links(ledger);
    this.members = new Members(ledger, this.roster);
    this.chat = new ChatLog(ledger, this.links, (line, shown) => announcer.say(line, shown));
    this.connections = new Connections(audience, announcer, this.members, this.chat, ledger.records, {
      ...hooks,
      joined: (session) => {
        hooks.joined(session);
        if (!session.spectator) this.remember(this.members.present(session.playerId));
      },
      left: (session, onPurpose) => {
        this.presenter.endIf((presenting) => presenting === session);
        if (session.spectator) this.playRequests.remove(session.playerId);
        hooks.left(session, onPurpose);
      },
      accessOf: (session) => this.accessOf(session),
    });
    this.presenter = new Presenter(
      audience.clock,
      (playerId) => this.members.present(playerId).name,
      () => announcer.announce('presentation'),
    );
    this.playRequests = new PlayRequests(audience.clock, (playerIds) => {
      const concerned = new Set(playerIds);
      this.connections.tellAccessWhere(({ host, playerId }) => host || concerned.has(playerId));
    });
    this.areas = new ProtectedAreas(ledger, this.members, () => {
      this.rights.changed();
      announcer.announce('areas');
    });
    this.labels = new Labelling(ledger, this.areas);
    this.rights = new EditRights(ledger, this.areas, (playerId) => this.connections.tellAccess(playerId));
    const { roster, links, members, connections, chat, areas } = this;
    this.moderation = new Moderation({
      ledger,
      roster,
      links,
      members,
      connections,
      chat,
      areas,
      revertAllBy: (vandal, by) =>
        this.labels.removeAllBy(vandal.id).then(() => hooks.revertAllBy(vandal, by)),
      rightsChanged: (playerId) => {
        this.rolesChanged(playerId);
        hooks.rightsChanged(
          playerId,
          roster.roleOf(playerId) !== 'muted' && !ledger.records.removed.has(playerId),
        );
      },
    });
  }

  /** A wrong host key makes no host, and neither does the right one make a spectator more than that. */
  identify(
    { token, name, colour, spectate, hostKey }: Handshake,
    linkKind: LinkKind,
    link: string,
  ): Admission {
    const { id, hostKeyHash } = this.ledger.records;
    const spectator = spectate || linkKind === 'watch';
    const host = !spectator && hostKey !== undefined && keyMatches(hostKey, hostKeyHash);
    return { playerId: playerIdOf(id, token), name, colour, spectator, host, linkKind, link };
  }

  checkAdmission({ playerId, spectator, host, linkKind, link }: Admission): void {
    if (host) return;
    if (this.ledger.records.removed.has(playerId)) throw fromFault(REMOVED);
    const entry = this.roster.find(playerId);
    const hasRole = entry?.given !== undefined || entry?.host;
    if (link !== this.links.current[linkKind] && !hasRole && !this.links.hasPass(linkKind, playerId))
      throw linkReplaced();
    if (!spectator && !this.members.has(playerId) && this.members.size >= this.mostPlayers) {
      throw new Refusal(
        'full',
        `This room has ${grouped(this.mostPlayers)} players already. You can still watch.`,
      );
    }
  }

  rename(playerId: string, name: string): void {
    this.members.rename(playerId, name);
    this.connections.tellAccess(playerId);
    this.announcer.announce('presence');
    this.remember(this.members.present(playerId));
  }

  pickColour(playerId: string, colour: number): void {
    this.members.setColour(playerId, colour);
    this.announcer.announce('presence');
  }

  /** Without a name, the request is taken back. */
  askToPlay(session: Session, name: string | null): void {
    if (!session.spectator) throw new Refusal('bad-request', 'You are a player already.');
    if (name === null) this.playRequests.remove(session.playerId);
    else if (this.members.players.some(({ host }) => host)) this.playRequests.add(session.playerId, name);
    else throw new Refusal('not-found', 'No host is here to ask.');
  }

  async invite(playerId: string): Promise<void> {
    await this.moderation.invite(playerId, this.playRequests.nameOf(playerId));
    this.playRequests.remove(playerId);
  }

  /** Resolves with what the new link ends in. */
  async replaceLink(linkKind: LinkKind): Promise<string> {
    const id = await this.links.replace(linkKind, () => this.connections.idsAt(linkKind));
    this.connections.tellAccess();
    return id;
  }

  /** Of one player, or of anyone. */
  rolesChanged(playerId?: string): void {
    this.rights.changed();
    this.presenter.endIf((session) => !moderates(session));
    this.connections.tellAccess(playerId);
    this.announcer.announce('presence');
  }

  /** Nobody waits for this. If the store fails, it is tried again at their next visit. */
  private remember(player: Player): void {
    const entry = this.roster.find(player.id);
    const isNews = entry
      ? entry.name !== player.name || entry.invited || (player.host && !entry.host)
      : player.host;
    if (isNews) this.roster.note([player], { invited: undefined }).catch(this.ledger.fail);
    this.areas.keepUpWith(player).catch(this.ledger.fail);
  }

  private accessOf({ playerId, spectator, host, role, linkKind, firstName }: Session): Access {
    const { room, watch } = this.links.current;
    const isTold = linkKind === 'room' || this.roster.find(playerId)?.invited;
    return {
      name: spectator ? firstName : this.members.present(playerId).name,
      role,
      budget: role === 'guest' && !spectator ? this.rights.budgets.of(playerId) : null,
      playId: isTold ? room : null,
      watchId: watch,
      ...(host && this.playRequests.forHost),
      ...(spectator && this.playRequests.forSpectator(playerId)),
    };
  }
}
