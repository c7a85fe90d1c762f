import { grouped, Refusal } from '@colife/shared/refusal.ts';
import { Turns } from '@colife/shared/turns.ts';
import { hashKey, randomHostKey, randomKey } from '../keys.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { RoomDocument } from '../ledger/room-document.ts';
import type { KeyKind, SocketLinkKind } from '../ledger/room-records.ts';

/** Replacements are limited, since every old key is kept for good and sought in every text. */
const MOST_REPLACED = 500;

export function linkReplaced(): Refusal {
  return new Refusal('not-found', 'The host has replaced this link. Ask for the new one.');
}

/** The replacing of a room's keys, and who may still come by the links that were replaced. */
export class Links {
  /** For each kind of link, those who were present when its link was last replaced. */
  private readonly passes: RoomDocument<Record<SocketLinkKind, string[]>>;
  private readonly queue = new Turns();

  constructor(private readonly ledger: Ledger) {
    this.passes = new RoomDocument(ledger, 'passes', { room: [], watch: [] });
  }

  get current(): Readonly<Record<KeyKind, string>> {
    return this.ledger.records.links;
  }

  hasPass(linkKind: SocketLinkKind, playerId: string): boolean {
    return this.passes.value[linkKind].includes(playerId);
  }

  /**
   * Resolves with the new key. `check` may refuse once its turn has come, and `takeEffect` is done before
   * the next one's turn. `present` gives those who get a pass.
   */
  replace(
    kind: KeyKind,
    steps: { check(): void; present(linkKind: SocketLinkKind): string[]; takeEffect(): void },
  ): Promise<string> {
    return this.queue.take(async () => {
      steps.check();
      if ((this.ledger.records.keys.replaced?.length ?? 0) >= MOST_REPLACED)
        throw new Refusal('full', `A room can replace its links ${grouped(MOST_REPLACED)} times. Fork it.`);
      const key = kind === 'host' ? randomHostKey() : randomKey();
      const id = kind === 'host' ? hashKey(key) : key;
      const change = { kind: 'link', linkKind: kind, id, replaced: this.current[kind] } as const;
      if (kind === 'host' || kind === 'view') await this.ledger.store(change);
      else await this.passes.update((passes) => ({ ...passes, [kind]: steps.present(kind) }), change);
      steps.takeEffect();
      return key;
    });
  }

  /** Takes on the store's hash of the host key. Resolves with true if it differs, as after `colife rooms host-link`. */
  followStore(hash: string): Promise<boolean> {
    // A replacement of the room's own may be under way, or may have overtaken the news.
    return this.queue.take(async () => {
      const { records } = this.ledger;
      const replaced = this.current.host;
      if (hash === replaced || records.keys.replaced?.some(({ id }) => id === hash)) return false;
      records.follow({ kind: 'link', linkKind: 'host', id: hash, replaced });
      return true;
    });
  }

  /** Lets a player come back by whichever link they have, even a replaced one. */
  async letBack(playerId: string): Promise<void> {
    const withThem = (ids: string[]): string[] => [...new Set([...ids, playerId])];
    await this.passes.update(({ room, watch }) => ({ room: withThem(room), watch: withThem(watch) }), {
      kind: 'let-back',
      playerId,
    });
  }
}
