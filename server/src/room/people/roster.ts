import type { Player } from '@colife/shared/protocol/model.ts';
import { ROLES, type Role } from '@colife/shared/protocol/people.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import type { Ledger, SideChange } from '../ledger/ledger.ts';
import { RoomDocument } from '../ledger/room-document.ts';
import type { Newcomers } from './newcomers.ts';

const MOST_ENTRIES = 2000;
/** The hosts on the roster are limited, since a program with the host key may be a new person at every run. */
const MOST_HOSTS = 50;
const HASH_CHARACTERS = 8;

export interface RosterEntry extends Omit<Player, 'role'> {
  /** The start of the hash of the key that made them a host. Without it, that was the room's first key. */
  hostKey?: string;
  /** The role that a host or moderator gave them. */
  given?: Role;
  /** What they had when the host lowered the newcomers' role. */
  earlier?: Role;
  /** A spectator who is told the player link. */
  invited?: boolean;
}

export function higherRole(a: Role, b: Role): Role {
  return ROLES.indexOf(a) > ROLES.indexOf(b) ? a : b;
}

/** The people whom a room remembers for good: hosts, the removed, and those with a role of their own. */
export class Roster {
  private readonly document: RoomDocument<RosterEntry[]>;
  private index = { stored: [] as readonly RosterEntry[], hostKey: '', byId: new Map<string, RosterEntry>() };

  constructor(
    private readonly ledger: Ledger,
    private readonly newcomers: Newcomers,
  ) {
    this.document = new RoomDocument(ledger, 'people', []);
  }

  /** The entries, in the order in which they last changed. */
  get entries(): readonly RosterEntry[] {
    return [...this.byId.values()];
  }

  find(playerId: string): RosterEntry | undefined {
    return this.byId.get(playerId);
  }

  roleOf(playerId: string): Role {
    if (this.isMuted(playerId)) return 'muted';
    const { given, earlier = 'muted' } = this.find(playerId) ?? {};
    return given ?? higherRole(earlier, this.ledger.settings.newcomerRole);
  }

  /** Whether a moderator muted this player. Being muted only as a newcomer does not count. */
  isMuted(playerId: string): boolean {
    const { given, host } = this.find(playerId) ?? {};
    return given ? given === 'muted' : !host && this.newcomers.isMuted(playerId);
  }

  /** Stores these people as they are at present, each with the same changes. */
  async note(people: Player[], changes: Partial<RosterEntry>, ...alongside: SideChange[]): Promise<void> {
    await this.document.update(
      (entries) => {
        const noted = people.map(({ id, name, colour, host }) => {
          const old = this.find(id);
          return {
            ...old,
            id,
            name,
            colour,
            host: old?.host ?? false,
            ...(host && { host, hostKey: this.hostKey }),
            ...changes,
          };
        });
        const ids = new Set(people.map(({ id }) => id));
        return withinLimit([...entries.filter(({ id }) => !ids.has(id)), ...noted]);
      },
      ...alongside,
    );
  }

  private get hostKey(): string {
    return this.ledger.records.keys.hostKeyHash.slice(0, HASH_CHARACTERS);
  }

  /** A host is one only for as long as their key is the room's. */
  private get byId(): Map<string, RosterEntry> {
    const { hostKey } = this;
    const stored = this.document.value;
    if (this.index.stored === stored && this.index.hostKey === hostKey) return this.index.byId;
    const firstKey = this.ledger.records.keys.replaced?.some(({ kind }) => kind === 'host') ? '' : hostKey;
    const entries = stored.map((entry) => ({
      ...entry,
      host: entry.host && (entry.hostKey ?? firstKey) === hostKey,
    }));
    this.index = { stored, hostKey, byId: new Map(entries.map((entry) => [entry.id, entry])) };
    return this.index.byId;
  }
}

/** The oldest entries go first, but never one with a given role. */
function withinLimit(entries: RosterEntry[]): RosterEntry[] {
  const oldHosts = entries.filter(({ host }) => host).slice(0, -MOST_HOSTS);
  let surplus = entries.length - oldHosts.length - MOST_ENTRIES;
  const kept = entries
    .filter((entry) => !oldHosts.includes(entry))
    .filter(({ given }) => given !== undefined || surplus-- <= 0);
  if (kept.length <= MOST_ENTRIES) return kept;
  throw new Refusal('full', `At most ${grouped(MOST_ENTRIES)} people can be given a role.`);
}
