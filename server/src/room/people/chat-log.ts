import type { ChatLine } from '@colife/shared/protocol/model.ts';
import type { Ledger } from '../ledger/ledger.ts';

const KEPT_LINES = 500;

/** What is said and decided in a room. */
export class ChatLog {
  /** The latest line, which may not be stored yet. */
  private last: ChatLine | undefined;
  private lastId: number;

  constructor(
    private readonly ledger: Ledger,
    private readonly announce: (line: ChatLine) => void,
  ) {
    this.last = ledger.records.chat.at(-1);
    this.lastId = this.last?.id ?? 0;
  }

  /** Others see a line only once it is stored. */
  async say(author: ChatLine['author'], text: string, concerns?: string[]): Promise<void> {
    const line = {
      id: ++this.lastId,
      time: this.ledger.clock.date(),
      author,
      text,
      ...(concerns && { concerns }),
    };
    this.last = line;
    await this.ledger.store({ kind: 'chat', line, keepFrom: line.id - KEPT_LINES + 1 }).catch((error) => {
      this.last = undefined;
      throw error;
    });
    this.announce(line);
  }

  /** The room's own note. Stepping again and again makes one line, and a failing store makes none. */
  async record(text: string, concerns?: string[]): Promise<void> {
    if (this.last?.author === null && this.last.text === text) return;
    await this.say(null, text, concerns).catch(() => {});
  }
}
