import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type { Player } from '@colife/shared/protocol/model.ts';
import type {
  Cleanup,
  Cover,
  Neighbours,
  PeopleLists,
  Person,
  Role,
} from '@colife/shared/protocol/people.ts';
import { counted } from '@colife/shared/protocol/wording.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { ChatLog } from './chat-log.ts';
import type { Connections } from './connections.ts';
import type { Links } from './links.ts';
import { guestName, type Members, nameKey } from './members.ts';
import type { ProtectedAreas } from './protected-areas.ts';
import type { Roster } from './roster.ts';
import { REMOVED, type Session } from './session.ts';

export interface ModerationParts {
  ledger: Ledger;
  roster: Roster;
  members: Members;
  connections: Connections;
  chat: ChatLog;
  areas: ProtectedAreas;
  links: Links;
  rightsChanged(playerId: string): void;
  /** Resolves with how many edits it has reverted. */
  revertAllBy(playerIds: string[], title: string, moderatorId: string): Promise<number>;
}

interface Subject {
  playerId: string;
  cover?: Cover;
}

/** What hosts and moderators do about a person. Each decision is stored before it takes effect. */
export class Moderation {
  constructor(private readonly parts: ModerationParts) {}

  async setRole(by: Session, { playerId, cover }: Subject, role: Role): Promise<void> {
    const person = this.subjectOf(by, playerId);
    if (this.parts.ledger.records.removed.has(playerId))
      throw new Refusal('not-found', 'That person has been removed. Let them back first.');
    if (role === 'moderator' && !by.host) throw new Refusal('forbidden', 'Only the host makes moderators.');
    const people = role === 'muted' ? await this.covered(person, cover, 'muted') : [person];
    await this.parts.roster.note(people, { given: role });
    for (const { id } of people) this.parts.rightsChanged(id);
    if (role !== 'muted') await this.parts.members.newcomers.uncover(playerId);
  }

  async invite(playerId: string, name?: string): Promise<void> {
    const { connections, roster, rightsChanged } = this.parts;
    const spectator = connections.spectators.find(({ id }) => id === playerId);
    if (!spectator) throw new Refusal('not-found', 'That spectator is not in the room.');
    const role = roster.roleOf(playerId);
    await roster.note([{ ...spectator, name: name ?? spectator.name }], {
      invited: true,
      given: role === 'muted' ? 'builder' : role,
    });
    rightsChanged(playerId);
  }

  /** Removes a person, with their role and plot. Resolves with all who were removed, that person first. */
  async remove(by: Session, subject: Subject): Promise<Player[]> {
    const { roster, connections, areas, rightsChanged } = this.parts;
    const people = await this.covered(this.subjectOf(by, subject.playerId), subject.cover, 'removed');
    const ids = people.map(({ id }) => id);
    const bare = { given: undefined, earlier: undefined, invited: undefined };
    await roster.note(people, bare, ...ids.map((playerId) => ({ kind: 'remove-guest', playerId }) as const));
    connections.expel(({ playerId }) => ids.includes(playerId), REMOVED);
    for (const id of ids) rightsChanged(id);
    for (const id of ids) await areas.freePlotOf(id);
    return people;
  }

  /** Removes a person and their work. If it is cut short, calling it again does the rest. */
  async removeVandal(by: Session, subject: Subject): Promise<Cleanup> {
    const { ledger, members, chat, revertAllBy } = this.parts;
    const moderator = members.present(by.playerId);
    const vandals = await this.remove(by, subject);
    const ids = vandals.map(({ id }) => id);
    const who = vandals[0].name + (ids.length > 1 ? ` and ${counted(ids.length - 1, 'other')}` : '');
    const lines = await chat.deleteLinesBy(ids, `${moderator.name} removed ${who}.`);
    await ledger.inTurn((turn) => turn.commit({ changes: [ledger.records.snapshots.unnaming(ids)] }));
    const edits = await revertAllBy(ids, `Revert the edits by ${who}`, moderator.id);
    if (edits > 0) await chat.record(`${moderator.name} reverted ${counted(edits, 'edit')} by ${who}.`);
    return { edits, lines };
  }

  neighboursOf(playerId: string): Neighbours {
    return { usual: this.usualCover(playerId), recent: this.recentBeside(playerId).map(this.asPerson) };
  }

  async letBack(playerId: string): Promise<void> {
    if (!this.parts.ledger.records.removed.has(playerId))
      throw new Refusal('not-found', 'That person has not been removed.');
    await this.parts.links.letBack(playerId);
    await this.parts.members.newcomers.uncover(playerId);
  }

  lists(search = ''): PeopleLists {
    const { ledger, roster, members, connections } = this.parts;
    const { removed } = ledger.records;
    const sought = nameKey(search);
    const listed = (people: Player[]): Person[] =>
      people
        .filter(({ name }) => sought === '' || nameKey(name).includes(sought))
        .slice(0, LIMITS.listedPlayers)
        .map(this.asPerson);
    // Format 1 kept no names.
    const named = (id: string): Player => roster.find(id) ?? { id, name: 'Someone', colour: 0, host: false };
    const spectators = listed(connections.spectators.filter(({ id }) => !members.has(id)));
    return {
      players: listed(members.players.filter(({ host }) => !host)),
      away: listed(members.away.filter(({ id, host }) => !host && !removed.has(id))),
      spectators: spectators.map((person) => ({
        ...person,
        invited: roster.find(person.id)?.invited ?? false,
      })),
      removed: listed([...removed].reverse().map(named)),
    };
  }

  private readonly asPerson = ({ id, name, colour }: Player): Person => ({
    id,
    name,
    colour,
    role: this.parts.roster.roleOf(id),
  });

  /** Covers the person's address as asked. Resolves with the person, and the others whom the decision takes in. */
  private async covered(
    person: Player,
    asked: Cover | undefined,
    effect: 'removed' | 'muted',
  ): Promise<Player[]> {
    const cover = asked ?? this.usualCover(person.id);
    if (cover !== 'nobody') await this.parts.members.newcomers.cover(person.id, effect);
    return [person, ...(cover === 'recent' ? this.recentBeside(person.id) : [])];
  }

  /** The default cover. It spares an address that others present share, since that is often a class. */
  private usualCover(playerId: string): Cover {
    const { members, connections } = this.parts;
    const address = members.newcomers.addressOf(playerId);
    const isShared = connections.all.some(
      (other) => other.address === address && other.playerId !== playerId,
    );
    return address === undefined || isShared ? 'nobody' : 'future';
  }

  /** The recent newcomers from a player's address, except hosts and those who were given a role. */
  private recentBeside(playerId: string): Player[] {
    const { members, roster } = this.parts;
    const known = new Map([...members.away, ...members.players].map((player) => [player.id, player]));
    return members.newcomers
      .recentBeside(playerId)
      .map((id) => known.get(id) ?? { id, name: guestName(id), colour: 0, host: false })
      .filter(({ id, host }) => {
        const { given = 'muted', host: wasHost } = roster.find(id) ?? {};
        return !host && !wasHost && given === 'muted';
      });
  }

  /** The player whom a moderator acts on. Nobody may act on a host, and only a host on a moderator. */
  private subjectOf(by: Session, playerId: string): Player {
    const { members, connections, roster } = this.parts;
    const person = members.known(playerId) ?? connections.spectators.find(({ id }) => id === playerId);
    if (!person) throw new Refusal('not-found', 'The room does not know that player.');
    if (person.host || roster.find(playerId)?.host)
      throw new Refusal('forbidden', 'A host cannot be removed or given a role.');
    if (!by.host && roster.roleOf(playerId) === 'moderator')
      throw new Refusal('forbidden', 'Only the host can do that to a moderator.');
    return person;
  }
}
