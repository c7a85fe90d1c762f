import type { ChatLine } from '@colife/shared/protocol/model.ts';
import type { Ledger } from '../ledger/ledger.ts';

const KEPT_LINES = 500;
const RECENT_LINES = 100;

/** What is said and decided in a room. */
export class ChatLog {
  /** The latest line, which may not be stored yet. */
  private last: ChatLine | undefined;
  private lastId: number;
  private readonly unstored = new Set<ChatLine>();

  constructor(
    private readonly ledger: Ledger,
    private readonly announce: (line: ChatLine) => void,
  ) {
    this.last = ledger.records.chat.at(-1);
    this.lastId = this.last?.id ?? 0;
  }

  /** What someone who joins is shown. */
  get recent(): ChatLine[] {
    return this.ledger.records.chat.slice(-RECENT_LINES);
  }

  /** Others see a line only once it is stored. */
  async say(content: Omit<ChatLine, 'id' | 'time'>): Promise<void> {
    const line = { id: ++this.lastId, time: this.ledger.clock.date(), ...content };
    const drops = line.deletes ? [{ kind: 'drop-chat', ids: line.deletes } as const] : [];
    this.last = line;
    this.unstored.add(line);
    try {
      await this.ledger.store({ kind: 'chat', line, keepFrom: line.id - KEPT_LINES + 1 }, ...drops);
    } catch (error) {
      this.last = undefined;
      throw error;
    } finally {
      this.unstored.delete(line);
    }
    this.announce(line);
  }

  /** Deletes these players' lines, and posts `text` as the room's note. Resolves with how many lines there were. */
  async deleteLinesBy(playerIds: string[], text: string): Promise<number> {
    const lines = [...this.ledger.records.chat, ...this.unstored];
    const deletes = lines.filter(({ author }) => playerIds.includes(author?.id ?? '')).map(({ id }) => id);
    await this.say({ author: null, text, deletes });
    return deletes.length;
  }

  /** Posts a note of the room's own. Repeated steps share one line, and nothing is posted while the store fails. */
  async record(text: string, concerns?: string[], ballot?: ChatLine['ballot']): Promise<void> {
    if (!ballot && this.last?.author === null && this.last.text === text) return;
    await this.say({ author: null, text, ...(concerns && { concerns }), ...(ballot && { ballot }) }).catch(
      () => {},
    );
  }
}
