import { signal } from '@preact/signals';
import type { Message } from '../../tools/notify.ts';

const MOST_SHOWN = 3;
const READING_MS = { least: 3000, perCharacter: 60, forOffer: 10_000 };

/** The messages on screen. Each stays long enough to be read, and never shows twice. */
export class Toasts {
  readonly messages = signal<Message[]>([]);

  show(message: Message): void {
    const others = this.messages.peek().filter(({ text }) => text !== message.text);
    this.messages.value = [...others, message].slice(-MOST_SHOWN);
    const { least, perCharacter, forOffer } = READING_MS;
    const stayMs = least + message.text.length * perCharacter + (message.offer ? forOffer : 0);
    setTimeout(() => this.dismiss(message), stayMs);
  }

  accept(message: Message): void {
    this.dismiss(message);
    message.offer?.accept();
  }

  dismiss(message: Message): void {
    this.messages.value = this.messages.peek().filter((each) => each !== message);
  }
}
