// This is all that the first load knows of private boards. The rest is fetched when it is needed.
import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import type { BoardViewModel } from './board-view-model.ts';

/** The tab remembers under this name where the work of its open sandbox is kept. */
export const OPEN_SANDBOX = 'sandbox';

/** A private board that is on screen in the place of the page's own. */
export interface PrivateScreen {
  readonly model: BoardViewModel;
  /** Says what this is, and leads out of it. */
  Bar(): JSX.Element;
  close(): void;
}

/** What a link says of the generation that it pins. */
export interface Pin {
  /** Of the cells when the link was made. */
  fingerprint: string | null;
  hasPlace: boolean;
}

export class PrivateScreens {
  readonly sandbox = signal<
    (PrivateScreen & { readonly key: string; share(): Promise<void>; leave(): void }) | null
  >(null);
  /** It lies over the sandbox or the page's own board, whichever is its `source`. */
  readonly past = signal<(PrivateScreen & { isPartial(): boolean }) | null>(null);
  /** The generation that is looked at, or on its way. Null is the present. */
  readonly lookingAt = signal<{ source: BoardViewModel; generation: number; pin?: Pin } | null>(null);
  /** A copy that is being fetched. */
  readonly fetching = signal<{ title: string; cancel(): void } | null>(null);

  get top(): PrivateScreen | null {
    return this.past.value ?? this.sandbox.value;
  }
}
