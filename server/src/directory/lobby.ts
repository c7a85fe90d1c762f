import { setTimeout as sleep } from 'node:timers/promises';
import type { LobbyEntry } from '@colife/shared/protocol/lobby-entry.ts';
import { settledInShort } from '@colife/shared/protocol/wording.ts';
import { LinkMask } from '../room/ledger/link-mask.ts';
import type { RoomPreview } from '../store/catalogue.ts';
import type { Crowds } from '../store/leases.ts';
import { briefOf } from '../store/records.ts';
import type { Store } from '../store/store.ts';

const LISTED_ROOMS = 500;
const REST_MS = 100;

function stateInWords({ settings, progress: { settled, running } }: RoomPreview): string {
  if (running && settings.whenSettled === 'reseed') return 'Running one soup after another';
  if (running && settings.whenSettled === 'next') return 'Running one pattern after another';
  if (settled?.since) return settledInShort(settled);
  return running ? 'Running' : 'Paused';
}

/** Busiest first, each as it was last stored, so that listing rooms loads none. */
async function listLobby(store: Store, crowds: Crowds): Promise<LobbyEntry[]> {
  const people = (id: string): number => crowds[id][0] + crowds[id][1];
  const busiest = Object.keys(crowds).sort((a, b) => people(b) - people(a));
  const rooms = await store.call('listRooms', busiest, LISTED_ROOMS);
  return rooms.map((room) => {
    const { id, playId = id, watchId, settings, progress } = room;
    const { summary, running } = progress;
    const { rule, size, generation, population } = summary;
    const [players, spectators] = crowds[id] ?? [0, 0];
    const link = settings.listing === 'open' ? `/r/${playId}` : `/watch/${watchId}`;
    const entry = {
      name: settings.name,
      brief: briefOf(room),
      link,
      rule,
      size,
      generation,
      population,
      running,
      state: stateInWords(room),
      players,
      spectators,
    };
    return new LinkMask(room).hide(entry, settings.listing === 'open' ? 'room' : 'watch');
  });
}

/** Everyone who asks during one listing, or the rest after it, shares the next. So no answer is stale. */
export class Lobby {
  private rested: Promise<unknown> = Promise.resolve();
  private next: Promise<Buffer> | null = null;

  constructor(
    private readonly store: Store,
    private readonly crowds: () => Promise<Crowds>,
  ) {}

  json(): Promise<Buffer> {
    if (this.next) return this.next;
    this.next = this.rested.then(async () => {
      this.next = null;
      return Buffer.from(JSON.stringify({ rooms: await listLobby(this.store, await this.crowds()) }));
    });
    const rest = (): Promise<void> => sleep(REST_MS);
    this.rested = this.next.then(rest, rest);
    return this.next;
  }
}
