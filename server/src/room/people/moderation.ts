import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type { Player } from '@colife/shared/protocol/model.ts';
import type { Cleanup, PeopleLists, Person, Role } from '@colife/shared/protocol/people.ts';
import { counted } from '@colife/shared/protocol/wording.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { ChatLog } from './chat-log.ts';
import type { Connections } from './connections.ts';
import type { Links } from './links.ts';
import type { Members } from './members.ts';
import { nameKey } from './names.ts';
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
  revertAllBy(vandal: Player, moderatorId: string): Promise<number>;
}

/** What hosts and moderators do about a person. Each decision is stored before it takes effect. */
export class Moderation {
  constructor(private readonly parts: ModerationParts) {}

  async setRole(by: Session, playerId: string, role: Role): Promise<void> {
    const person = this.subjectOf(by, playerId);
    if (this.parts.ledger.records.removed.has(playerId))
      throw new Refusal('not-found', 'That person has been removed. Let them back first.');
    if (role === 'moderator' && !by.host) throw new Refusal('forbidden', 'Only the host makes moderators.');
    await this.parts.roster.note([person], { given: role });
    this.parts.rightsChanged(playerId);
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

  /** They lose their role and their plot too. */
  async remove(by: Session, playerId: string): Promise<Player> {
    const { roster, connections, areas, rightsChanged } = this.parts;
    const person = this.subjectOf(by, playerId);
    const bare = { given: undefined, earlier: undefined, invited: undefined };
    await roster.note([person], bare, { kind: 'remove-guest', playerId });
    connections.expel((session) => session.playerId === playerId, REMOVED);
    rightsChanged(playerId);
    await areas.freePlotOf(playerId);
    return person;
  }

  /** If it is cut short, doing it again does the rest. */
  async removeVandal(by: Session, playerId: string): Promise<Cleanup> {
    const { members, chat, revertAllBy } = this.parts;
    const moderator = members.present(by.playerId);
    const vandal = await this.remove(by, playerId);
    const lines = await chat.deleteLinesBy(playerId, `${moderator.name} removed ${vandal.name}.`);
    const edits = await revertAllBy(vandal, moderator.id);
    if (edits > 0)
      await chat.record(`${moderator.name} reverted ${counted(edits, 'edit')} by ${vandal.name}.`);
    return { edits, lines };
  }

  async letBack(playerId: string): Promise<void> {
    if (!this.parts.ledger.records.removed.has(playerId))
      throw new Refusal('not-found', 'That person has not been removed.');
    await this.parts.links.letBack(playerId);
  }

  lists(search = ''): PeopleLists {
    const { ledger, roster, members, connections } = this.parts;
    const { removed } = ledger.records;
    const sought = nameKey(search);
    const listed = (people: Player[]): Person[] =>
      people
        .filter(({ name }) => sought === '' || nameKey(name).includes(sought))
        .slice(0, LIMITS.listedPlayers)
        .map(({ id, name, colour }) => ({ id, name, colour, role: roster.roleOf(id) }));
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

  /** Nobody acts on a host, and only a host on a moderator. */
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
