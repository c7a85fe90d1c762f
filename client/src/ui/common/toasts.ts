import { signal } from '@preact/signals';
import type { Message } from '../../tools/notify.ts';

const MOST_SHOWN = 3;
/** Messages that come this close together tell of one action. */
const TOGETHER_MS = 250;
const READING_MS = { least: 3000, perCharacter: 60, forOffer: 10_000 };

/** The messages on screen. Each stays long enough to be read, unless a later one outdates it. */
export class Toasts {
  readonly messages = signal<Message[]>([]);
  private lastShownAt = Number.NEGATIVE_INFINITY;

  show(message: Message): void {
    const isNewAction = performance.now() - this.lastShownAt > TOGETHER_MS;
    this.lastShownAt = performance.now();
    const isOutdated = ({ text, topic, offer }: Message): boolean =>
      text === message.text || (topic !== undefined && topic === message.topic) || (isNewAction && !offer);
    const others = this.messages.peek().filter((each) => !isOutdated(each));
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
