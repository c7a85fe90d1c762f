import type { Clock } from '@colife/shared/clock.ts';
import type { Presence } from '@colife/shared/protocol/events.ts';
import { COLOUR_COUNT, LIMITS } from '@colife/shared/protocol/limits.ts';
import type { Player } from '@colife/shared/protocol/model.ts';
import { gone } from './session.ts';

const ACTIVE_MS = 60_000;

interface Member {
  player: Player;
  connections: number;
  hostConnections: number;
  lastActive: number;
}

/** The players who are present. All the connections of one identity are one player. */
export class Members {
  private readonly members = new Map<string, Member>();

  constructor(private readonly clock: Clock) {}

  get size(): number {
    return this.members.size;
  }

  has(id: string): boolean {
    return this.members.has(id);
  }

  player(id: string): Player | undefined {
    return this.members.get(id)?.player;
  }

  /** The sender of a command. */
  present(id: string): Player {
    const player = this.player(id);
    if (!player) throw gone();
    return player;
  }

  join(id: string, name: string | undefined, host: boolean): Player {
    const member = this.members.get(id) ?? {
      player: { id, name: guestName(id), colour: this.freeColour(id), host },
      connections: 0,
      hostConnections: 0,
      lastActive: 0,
    };
    this.members.set(id, member);
    member.connections++;
    member.hostConnections += Number(host);
    member.player = { ...member.player, name: name ?? member.player.name, host: member.hostConnections > 0 };
    this.touch(id);
    return member.player;
  }

  leave(id: string, host: boolean): void {
    const member = this.members.get(id);
    if (!member) return;
    member.hostConnections -= Number(host);
    member.player = { ...member.player, host: member.hostConnections > 0 };
    if (--member.connections === 0) this.members.delete(id);
  }

  rename(id: string, name: string): void {
    const member = this.members.get(id);
    if (member) member.player = { ...member.player, name };
  }

  /** The player joined, drew, chatted, proposed or voted. */
  touch(id: string): void {
    const member = this.members.get(id);
    if (member) member.lastActive = this.clock.now();
  }

  active(): string[] {
    const since = this.clock.now() - ACTIVE_MS;
    return [...this.members].filter(([, { lastActive }]) => lastActive >= since).map(([id]) => id);
  }

  presence(): Presence {
    const players = [...this.members.values()].slice(0, LIMITS.listedPlayers).map(({ player }) => player);
    return { players, playerCount: this.members.size };
  }

  /** The least used colour, starting from one that the id picks, so that a player tends to keep theirs. */
  private freeColour(id: string): number {
    const uses = new Array<number>(COLOUR_COUNT).fill(0);
    for (const { player } of this.members.values()) uses[player.colour]++;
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
