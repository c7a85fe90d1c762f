import { signal } from '@preact/signals';
import { get, update } from 'idb-keyval';
import { Disposer } from '../../../board/disposer.ts';
import type { PrivateBoard } from '../../../board/private/private-board.ts';
import type { SavedUniverse } from '../../../board/private/private-universe.ts';

/** A run is saved this often. So is all work of more than `LARGE_BYTES`, which is too slow to save at each command. */
const EVERY_MS = 3000;
const LARGE_BYTES = 2 ** 20;

/** This form is stored in browsers, and must stay readable. */
export interface Kept<Origin> {
  universe: SavedUniverse;
  origin: Origin;
  /** Different with each save, so that a tab can tell that another has saved meanwhile. */
  stamp: number;
}

interface Progress {
  revision: number;
  generation: number;
}

/** Undefined also where the browser keeps nothing; `KeptWork` says so at the first save. */
export async function loadKept<Origin>(key: string): Promise<Kept<Origin> | undefined> {
  try {
    return await get(key);
  } catch {
    return undefined;
  }
}

/** Keeps a private board in IndexedDB as it changes. It never writes over what another tab has saved. */
export class KeptWork<Origin> {
  readonly problem = signal<'other-tab' | 'no-storage' | null>(null);
  private readonly disposer = new Disposer();
  private saving: Promise<void> | null = null;
  private saved: Progress;
  private isLarge = false;

  /** `stamp` is that of what the key holds now. */
  constructor(
    private readonly board: PrivateBoard,
    private readonly key: string,
    private readonly origin: Origin,
    private stamp: number | undefined,
  ) {
    this.saved = this.present;
    let { revision } = board;
    const timer = setInterval(() => this.saveChanges(), EVERY_MS);
    const saveCommand = (): void => {
      if (revision !== board.revision && !this.isLarge) this.saveChanges();
      revision = board.revision;
    };
    this.disposer.add(board.on('picture', saveCommand), () => clearInterval(timer));
    const { signal } = this.disposer;
    document.addEventListener('visibilitychange', () => this.saveChanges(), { signal });
    addEventListener('beforeunload', (event) => this.holdsUnsavedWork && event.preventDefault(), { signal });
  }

  /** Saves also what has not changed. With `force`, over another tab's work. */
  async save(force = false): Promise<void> {
    if (force) this.stamp = (await loadKept(this.key))?.stamp;
    this.problem.value = null;
    this.saved = { ...this.saved, generation: -1 };
    await this.saveChanges();
  }

  /** Resolves when all is saved. */
  async close(): Promise<void> {
    this.disposer.dispose();
    await this.saveChanges();
  }

  private get present(): Progress {
    return { revision: this.board.revision, generation: this.board.picture.generation };
  }

  private get holdsUnsavedWork(): boolean {
    return this.saved.revision !== this.board.revision && (this.isLarge || this.problem.value !== null);
  }

  private saveChanges(): Promise<void> {
    this.saving ??= this.writeUntilSaved().finally(() => (this.saving = null));
    return this.saving;
  }

  private async writeUntilSaved(): Promise<void> {
    for (;;) {
      const { present, saved } = this;
      const isSaved = present.revision === saved.revision && present.generation === saved.generation;
      if (isSaved || this.problem.value === 'other-tab') return;
      try {
        if (await this.write()) this.saved = present;
      } catch {
        this.problem.value = 'no-storage';
      }
      if (present.revision === this.board.revision) return;
    }
  }

  private async write(): Promise<boolean> {
    const kept = { universe: await this.board.save(), origin: this.origin, stamp: Math.random() };
    let isOurs = true;
    await update<Kept<Origin>>(this.key, (old) => {
      isOurs = !old || old.stamp === this.stamp;
      return isOurs || !old ? kept : old;
    });
    if (isOurs) this.stamp = kept.stamp;
    this.problem.value = isOurs ? null : 'other-tab';
    this.isLarge = kept.universe.current.bytes.length > LARGE_BYTES;
    return isOurs;
  }
}
