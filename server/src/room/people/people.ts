import type { Handshake } from '@colife/shared/protocol/handshake.ts';
import type { Player } from '@colife/shared/protocol/model.ts';
import type { Access } from '@colife/shared/protocol/people.ts';
import { moderates } from '@colife/shared/protocol/permissions.ts';
import { type Fault, fromFault, grouped, Refusal, toFault, waitInWords } from '@colife/shared/refusal.ts';
import type { Announcer } from '../../feed/announcer.ts';
import type { Audience } from '../../feed/audience.ts';
import { addressIn, keyMatches, playerIdOf } from '../keys.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { KeyKind, SocketLinkKind } from '../ledger/room-records.ts';
import { ChatLog } from './chat-log.ts';
import { type ConnectionHooks, Connections } from './connections.ts';
import { EditRights } from './edit-rights.ts';
import { Labelling } from './labelling.ts';
import { Links, linkReplaced } from './links.ts';
import { Members } from './members.ts';
import { Moderation, type ModerationParts } from './moderation.ts';
import { Newcomers } from './newcomers.ts';
import { PlayRequests } from './play-requests.ts';
import { Presenter } from './presenter.ts';
import { ProtectedAreas } from './protected-areas.ts';
import { Roster } from './roster.ts';
import { type Admission, gone, REMOVED, type Session } from './session.ts';
import { Shelf } from './shelf.ts';

/** A client that is closed with this fault reconnects by itself, as an ordinary player. */
const HOST_KEY_REPLACED: Fault = { code: 'unavailable', message: 'The host key has been replaced.' };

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
  readonly shelf: Shelf;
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
    const newcomers = new Newcomers(ledger, {
      came: (playerId, neighbours) => this.inheritBudget(playerId, neighbours),
      freed: () => this.rolesChanged(),
    });
    this.roster = new Roster(ledger, newcomers);
    this.links = new Links(ledger);
    this.members = new Members(ledger, this.roster, newcomers);
    this.chat = new ChatLog(ledger, (line) => announcer.announce(line));
    this.connections = new Connections(audience, announcer, this.members, this.chat, ledger.records, {
      ...hooks,
      joined: (session) => {
        hooks.joined(session);
        if (session.spectator) this.playRequests.returned(session.playerId);
        else this.remember(this.members.present(session.playerId));
      },
      left: (session, onPurpose) => {
        const { playerId } = session;
        this.presenter.left(session, onPurpose);
        if (this.playRequests.nameOf(playerId) !== undefined && !this.connections.isSpectating(playerId))
          this.playRequests.left(playerId, onPurpose);
        hooks.left(session, onPurpose);
      },
      accessOf: (session) => this.accessOf(session),
    });
    this.presenter = new Presenter(
      audience.clock,
      (playerId) => this.members.latestName(playerId) ?? '',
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
    this.shelf = new Shelf(ledger, () => announcer.announce('state'));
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
      revertAllBy: async (playerIds, title, by) => {
        for (const id of playerIds) await this.labels.removeAllBy(id);
        await this.shelf.removeAllBy(playerIds);
        return hooks.revertAllBy(playerIds, title, by);
      },
      rightsChanged: (playerId) => {
        this.rolesChanged(playerId);
        hooks.rightsChanged(
          playerId,
          roster.roleOf(playerId) !== 'muted' && !ledger.records.removed.has(playerId),
        );
      },
    });
  }

  /** Works out who a connection is. It is a host only with the right key, and never as a spectator. */
  identify(
    { token, name, colour, spectate, hostKey }: Handshake,
    linkKind: SocketLinkKind,
    link: string,
    from: string | undefined,
  ): Admission {
    const { id, hostKeyHash } = this.ledger.records.keys;
    const spectator = spectate || linkKind === 'watch';
    const host = !spectator && hostKey !== undefined && keyMatches(hostKey, hostKeyHash);
    const address = from && addressIn(id, from);
    return { playerId: playerIdOf(id, token), name, colour, spectator, host, linkKind, link, address };
  }

  checkAdmission(admission: Admission): void {
    const { playerId, spectator, host } = admission;
    if (host) return;
    if (this.ledger.records.removed.has(playerId)) throw fromFault(REMOVED);
    if (!this.linkAdmits(admission)) throw linkReplaced();
    const barredMs = spectator ? 0 : this.members.newcomers.barredMs(admission.address);
    if (barredMs > 0 && !this.members.hasMet(playerId)) {
      throw new Refusal(
        'forbidden',
        `Someone on your network was removed from this room. Newcomers from there can play again in ${waitInWords(barredMs / 1000)}.`,
      );
    }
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

  /** Resolves with the new key. The muted are not told a new link, or a fresh token would free them. */
  replaceLink(by: Session, kind: KeyKind): Promise<string> {
    const { connections } = this;
    return this.links.replace(kind, {
      check() {
        if (!connections.all.includes(by)) throw gone();
      },
      present: (linkKind) => connections.idsAt(linkKind).filter((id) => !this.roster.isMuted(id)),
      takeEffect: () => {
        if (kind === 'host') this.dethroneAllBut(by.playerId);
        connections.expel((session) => !this.linkAdmits(session), toFault(linkReplaced()));
        connections.tellAccess();
      },
    });
  }

  /** The operator may have replaced the host key in the store. */
  async heedHostKey(hash: string): Promise<void> {
    if (await this.links.followStore(hash)) this.dethroneAllBut();
  }

  /** Called when the role of one player, or of anyone, has changed. */
  rolesChanged(playerId?: string): void {
    this.rights.changed();
    this.presenter.endIf((session) => !moderates(session));
    this.connections.tellAccess(playerId);
    this.announcer.announce('presence');
  }

  stop(): void {
    this.presenter.stop();
    this.playRequests.stop();
    this.members.newcomers.stop();
  }

  /** A new guest starts with the emptiest budget of their address, so a fresh token gains no cells. */
  private inheritBudget(playerId: string, neighbours: string[]): void {
    const { budgets } = this.rights;
    if (this.roster.roleOf(playerId) !== 'guest') return;
    const { most } = budgets.of(playerId);
    const spent = most - Math.min(most, ...neighbours.map((id) => budgets.of(id).cells));
    if (spent > 0) budgets.spend(playerId, spent);
  }

  private linkAdmits({
    playerId,
    host,
    linkKind,
    link,
  }: Pick<Admission, 'playerId' | 'host' | 'linkKind' | 'link'>): boolean {
    if (host || link === this.links.current[linkKind] || this.links.hasPass(linkKind, playerId)) return true;
    const entry = this.roster.find(playerId);
    return entry !== undefined && (entry.host || (entry.given !== undefined && entry.given !== 'muted'));
  }

  /** Ends the hosting of everyone who holds the old key, except the player who replaced it. */
  private dethroneAllBut(playerId?: string): void {
    this.connections.expel((session) => session.host && session.playerId !== playerId, HOST_KEY_REPLACED);
    const heir = playerId && this.members.player(playerId);
    if (heir) this.remember(heir);
  }

  /** Stores a player in the background. If the store fails, that is tried again at their next visit. */
  private remember(player: Player): void {
    const entry = this.roster.find(player.id);
    const isNews = entry
      ? entry.name !== player.name || entry.invited || (player.host && !entry.host)
      : player.host;
    if (isNews) this.roster.note([player], { invited: undefined }).catch(this.ledger.fail);
    this.areas.keepUpWith(player).catch(this.ledger.fail);
  }

  private accessOf({ playerId, spectator, host, role, linkKind, firstName }: Session): Access {
    const { room, watch, view } = this.links.current;
    const isTold =
      linkKind === 'room' || (this.roster.find(playerId)?.invited && !this.roster.isMuted(playerId));
    return {
      name: spectator ? firstName : this.members.present(playerId).name,
      role,
      budget: role === 'guest' && !spectator ? this.rights.budgets.of(playerId) : null,
      playId: isTold ? room : null,
      watchId: watch,
      viewId: view,
      ...(host && this.playRequests.forHost),
      ...(spectator && this.playRequests.forSpectator(playerId)),
    };
  }
}
