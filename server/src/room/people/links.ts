import type { ChatLine } from '@colife/shared/protocol/model.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { Turns } from '@colife/shared/turns.ts';
import { KEY_PATTERN, randomKey } from '../keys.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { RoomDocument } from '../ledger/room-document.ts';
import type { LinkKind } from '../ledger/room-records.ts';

const PLAYER_LINK = new RegExp(`(/|%2f)r(/|%2f)${KEY_PATTERN}`);
const HAS_KEY = new RegExp(KEY_PATTERN, 'i');
const HIDDEN = '[player link]';

export function linkReplaced(): Refusal {
  return new Refusal('not-found', 'The host has replaced this link. Ask for the new one.');
}

/** A room's two links, and who may still come by those that were replaced. */
export class Links {
  /** For each kind of link, those who were present when its link was last replaced. */
  private readonly passes: RoomDocument<Record<LinkKind, string[]>>;
  private readonly queue = new Turns();

  constructor(private readonly ledger: Ledger) {
    this.passes = new RoomDocument(ledger, 'passes', { room: [], watch: [] });
  }

  get current(): Readonly<Record<LinkKind, string>> {
    return this.ledger.records.links;
  }

  hasPass(linkKind: LinkKind, playerId: string): boolean {
    return this.passes.value[linkKind].includes(playerId);
  }

  /** Resolves with what the new link ends in. */
  replace(linkKind: LinkKind, present: () => string[]): Promise<string> {
    return this.queue.take(async () => {
      const link = { kind: 'link', linkKind, id: randomKey(), replaced: this.current[linkKind] } as const;
      await this.passes.update((passes) => ({ ...passes, [linkKind]: present() }), link);
      return link.id;
    });
  }

  /** They can come back by whichever link they have. */
  async letBack(playerId: string): Promise<void> {
    const withThem = (ids: string[]): string[] => [...new Set([...ids, playerId])];
    await this.passes.update(({ room, watch }) => ({ room: withThem(room), watch: withThem(watch) }), {
      kind: 'let-back',
      playerId,
    });
  }

  /** The line as spectators see it: without any room's player link, or the bare id of this one's. */
  readonly forSpectators = (line: ChatLine): ChatLine => {
    // This is quick, as each of a crowd's welcomes has a hundred lines.
    if (!HAS_KEY.test(line.text)) return line;
    const id = this.current.room;
    const isSecret = (word: string): boolean => word.includes(id) || PLAYER_LINK.test(word);
    return {
      ...line,
      text: line.text.replace(/\S+/g, (word) => (isSecret(word.toLowerCase()) ? HIDDEN : word)),
    };
  };
}
