import type { Presence } from '@colife/shared/protocol/events.ts';
import { COLOUR_COUNT, LIMITS } from '@colife/shared/protocol/limits.ts';
import type { Player } from '@colife/shared/protocol/model.ts';
import type { Role } from '@colife/shared/protocol/people.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { Newcomers } from './newcomers.ts';
import type { Roster } from './roster.ts';
import { type Admission, gone } from './session.ts';

const ACTIVE_MS = 60_000;
const REMEMBERED_LEAVERS = 1000;

interface Member {
  player: Player;
  nameKey: string;
  connections: number;
  hostConnections: number;
  lastActive: number;
}

/** The players who are present, and those who were. All the connections of one identity are one player. */
export class Members {
  private readonly members = new Map<string, Member>();
  /** The players who left lately, in the order in which they left. */
  private readonly leavers = new Map<string, Player>();

  constructor(
    private readonly ledger: Ledger,
    private readonly roster: Roster,
    readonly newcomers: Newcomers,
  ) {}

  get size(): number {
    return this.members.size;
  }

  has(id: string): boolean {
    return this.members.has(id);
  }

  player(id: string): Player | undefined {
    const player = this.members.get(id)?.player;
    return player && this.withRole(player);
  }

  /** Longest present first. */
  get players(): Player[] {
    return [...this.members.values()].map(({ player }) => this.withRole(player));
  }

  /** Those who left lately, then the others of whom the room has a trace. */
  get away(): Player[] {
    const { chat, edits } = this.ledger.records;
    const speakers = chat.flatMap(({ author }) =>
      author?.id ? [{ ...author, id: author.id, host: false }] : [],
    );
    const found = new Map<string, Player>();
    for (const trace of [
      ...speakers,
      ...edits.people,
      ...this.roster.entries,
      ...this.leavers.values(),
    ].reverse()) {
      const { id, name, colour } = trace;
      if (!found.has(id) && !this.has(id))
        found.set(id, { id, name, colour, host: this.roster.find(id)?.host ?? false });
    }
    return [...found.values()];
  }

  /** The player of that id, whether present or away. */
  known(id: string): Player | undefined {
    return this.player(id) ?? this.away.find((player) => player.id === id);
  }

  /** Whether the room has any trace of them. It is asked at every join, so it builds no list. */
  hasMet(id: string): boolean {
    const { chat, edits } = this.ledger.records;
    return (
      this.has(id) ||
      this.newcomers.has(id) ||
      this.roster.find(id) !== undefined ||
      edits.people.some((author) => author.id === id) ||
      chat.some(({ author }) => author?.id === id)
    );
  }

  /** The name that they have or left with, if the room remembers it. */
  latestName(id: string): string | undefined {
    return (this.members.get(id)?.player ?? this.leavers.get(id) ?? this.roster.find(id))?.name;
  }

  roleOf(id: string, host: boolean): Role {
    return host ? 'moderator' : this.roster.roleOf(id);
  }

  /** The player of that id, who must be present, as the sender of a command is. */
  present(id: string): Player {
    const player = this.player(id);
    if (!player) throw gone();
    return player;
  }

  join({ playerId: id, name, host, colour, address }: Admission): Player {
    this.newcomers.arrive(id, address, this.hasMet(id));
    const member = this.members.get(id) ?? {
      player: {
        id,
        name: guestName(id),
        colour: colour ?? this.leavers.get(id)?.colour ?? this.freeColour(id),
        host,
      },
      nameKey: '',
      connections: 0,
      hostConnections: 0,
      lastActive: 0,
    };
    this.members.set(id, member);
    member.connections++;
    member.hostConnections += Number(host);
    member.player = { ...member.player, host: member.hostConnections > 0 };
    this.leavers.delete(id);
    // A muted player must not speak through their name.
    const kept = this.roleOf(id, host) === 'muted' ? this.roster.find(id)?.name : undefined;
    this.rename(id, kept ?? name ?? member.player.name);
    this.touch(id);
    return this.present(id);
  }

  leave(id: string, host: boolean): void {
    const member = this.members.get(id);
    if (!member) return;
    member.hostConnections -= Number(host);
    member.player = { ...member.player, host: member.hostConnections > 0 };
    if (--member.connections > 0) return;
    this.members.delete(id);
    this.leavers.set(id, { ...member.player, host });
    const [oldest] = this.leavers.keys();
    if (this.leavers.size > REMEMBERED_LEAVERS) this.leavers.delete(oldest);
  }

  /** A name that someone else holds gets a number. */
  rename(id: string, wanted: string): void {
    const member = this.members.get(id);
    if (!member) return;
    const name = freeName(wanted, this.namesBarredTo(member.player));
    member.player = { ...member.player, name };
    member.nameKey = nameKey(name);
  }

  setColour(id: string, colour: number): void {
    const member = this.members.get(id);
    if (member) member.player = { ...member.player, colour };
  }

  /** The player joined, drew, chatted, proposed or voted. */
  touch(id: string): void {
    const member = this.members.get(id);
    if (member) member.lastActive = this.ledger.clock.now();
  }

  /** Whether a player who is present is a host or moderator. */
  moderates(id: string): boolean {
    return this.player(id)?.role === 'moderator';
  }

  /** The voters of a ballot. */
  active(): string[] {
    const since = this.ledger.clock.now() - ACTIVE_MS;
    return [...this.members]
      .filter(
        ([id, { lastActive, player }]) => lastActive >= since && this.roleOf(id, player.host) !== 'muted',
      )
      .map(([id]) => id);
  }

  presence(): Presence {
    const players = [...this.members.values()]
      .slice(0, LIMITS.listedPlayers)
      .map(({ player }) => this.withRole(player));
    return { players, playerCount: this.members.size };
  }

  private withRole(player: Player): Player {
    return { ...player, role: this.roleOf(player.id, player.host) };
  }

  /** Hosts and moderators hold their names while away. A host may be the same person on another device. */
  private namesBarredTo({ id, host }: Player): Set<string> {
    const present = [...this.members].filter(([other]) => other !== id).map(([, member]) => member.nameKey);
    const holders = this.roster.entries.filter(
      (entry) => entry.id !== id && !this.has(entry.id) && (entry.host ? !host : entry.given === 'moderator'),
    );
    return new Set([...present, ...holders.map(({ name }) => nameKey(name))]);
  }

  /** The least used colour, starting from one that the id picks, so that a player tends to keep theirs. */
  private freeColour(id: string): number {
    const uses = new Array<number>(COLOUR_COUNT).fill(0);
    for (const { player } of this.members.values()) uses[player.colour]++;
    // Those who have left may have cells, and may come back.
    for (const { colour } of this.leavers.values()) uses[colour] += 1 / (REMEMBERED_LEAVERS + 1);
    const inOrder = uses.map((_, offset) => (numberOf(id) + offset) % COLOUR_COUNT);
    return inOrder.reduce((best, colour) => (uses[colour] < uses[best] ? colour : best));
  }
}

export function guestName(id: string): string {
  return `Guest ${100 + (numberOf(id) % 900)}`;
}

function numberOf(id: string): number {
  return Number.parseInt(id.slice(0, 6), 16);
}

/** Names with the same key look alike: they differ in case, spaces, letter forms or invisible characters. */
export function nameKey(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\u2800\p{Default_Ignorable_Code_Point}]/gu, '');
}

/** The name, or the first of "Name 2", "Name 3" and so on whose key is not taken. */
function freeName(wanted: string, taken: ReadonlySet<string>): string {
  let name = wanted;
  for (let number = 2; taken.has(nameKey(name)); number++) {
    const suffix = ` ${number}`;
    name = wanted.slice(0, LIMITS.nameLength - suffix.length).replace(/\p{Cs}$/u, '') + suffix;
  }
  return name;
}
