import { signal } from '@preact/signals';
import { set, setMany, update } from 'idb-keyval';
import { Disposer } from '../../../board/disposer.ts';
import type { SavedUniverse } from '../../../board/private/private-universe.ts';
import type { PrivateModel } from '../../board/private-model.ts';
import { keepUnlandedWork } from '../../board/unlanded-work.ts';
import { askToKeepStorage } from '../../common/browser-store.ts';
import { type About, aboutKey, type Kept, newSandboxKey, type Origin } from './kept-list.ts';

/** A run is saved this often. So is all work of more than `LARGE_BYTES`, which is too slow to save at each command. */
const EVERY_MS = 3000;
const LARGE_BYTES = 2 ** 20;

interface Standing {
  revision: number;
  generation: number;
}

export interface Keeping {
  key: string;
  /** That of what the key holds now, if it holds anything. */
  stamp?: number;
  origin: Origin | null;
  about: About;
}

/** Keeps a private board in IndexedDB as it changes. It never writes over what another tab has saved. */
export class KeptWork {
  /** It changes when another tab has saved under it, and this work goes on as a sandbox of its own. */
  readonly key = signal('');
  readonly isFailing = signal(false);
  private readonly disposer = new Disposer();
  private saving: Promise<void> | null = null;
  private saved: Standing;
  private stamp: number | undefined;
  private isLarge = false;
  /** Which edits `keepRewound` kept last. */
  private rewoundEdits = '';

  constructor(
    private readonly model: PrivateModel,
    private readonly keeping: Keeping,
  ) {
    const { board, editor } = model;
    this.key.value = keeping.key;
    this.stamp = keeping.stamp;
    this.saved = this.present;
    let { revision } = board;
    const timer = setInterval(() => this.saveChanges(), EVERY_MS);
    const saveCommand = (): void => {
      if (revision !== board.revision && !this.isLarge) this.saveChanges();
      revision = board.revision;
    };
    this.disposer.add(
      board.on('picture', saveCommand),
      board.on('rewound', (universe) => model.page.attempt(() => this.keepRewound(universe))),
      () => clearInterval(timer),
      keepUnlandedWork(editor, () => this.key.peek()),
    );
    const { signal } = this.disposer;
    document.addEventListener('visibilitychange', () => this.saveChanges(), { signal });
    addEventListener('beforeunload', (event) => this.holdsUnsavedWork && event.preventDefault(), { signal });
  }

  /** Saves also what has not changed. */
  save(): Promise<void> {
    this.saved = { ...this.saved, generation: -1 };
    return this.saveChanges();
  }

  /** Resolves when all is saved. */
  saveChanges(): Promise<void> {
    this.saving ??= this.writeUntilSaved().finally(() => (this.saving = null));
    return this.saving;
  }

  close(): Promise<void> {
    this.disposer.dispose();
    return this.saveChanges();
  }

  private get present(): Standing {
    const { revision, picture } = this.model.board;
    return { revision, generation: picture.generation };
  }

  private get holdsUnsavedWork(): boolean {
    return this.saved.revision !== this.present.revision && (this.isLarge || this.isFailing.value);
  }

  private async writeUntilSaved(): Promise<void> {
    for (;;) {
      const { present, saved } = this;
      if (present.revision === saved.revision && present.generation === saved.generation) return;
      try {
        await this.write();
        this.saved = present;
        this.isFailing.value = false;
      } catch {
        this.isFailing.value = true;
      }
      if (present.revision === this.present.revision) return;
    }
  }

  private async write(): Promise<void> {
    const { board, page } = this.model;
    const { generation, population } = board.picture;
    const kept: Kept = { universe: await board.save(), origin: this.keeping.origin, stamp: Math.random() };
    if (!(await this.replaceOwn(kept))) {
      const key = newSandboxKey();
      await set(key, kept);
      this.key.value = key;
      page.notify({
        text: 'Another tab has changed this too. Both are kept, and this one is under Your sandboxes.',
      });
    }
    this.stamp = kept.stamp;
    const about: About = { ...this.keeping.about, saved: { time: Date.now(), generation, population } };
    await set(aboutKey(this.key.value), about);
    this.isLarge = kept.universe.current.bytes.length > LARGE_BYTES;
    if (board.revision > 0) askToKeepStorage();
  }

  /** As a room keeps a snapshot, so that drawing after a rewind loses nothing. */
  private async keepRewound(universe: SavedUniverse): Promise<void> {
    const { board, page } = this.model;
    const { origin, about } = this.keeping;
    const edits = `${board.state.timeline} ${universe.current.lastId}`;
    if (edits === this.rewoundEdits) return;
    this.rewoundEdits = edits;
    const { generation, population } = board.picture;
    const saved = { time: Date.now(), generation, population };
    const key = newSandboxKey();
    await setMany([
      [key, { universe, origin, stamp: Math.random() } satisfies Kept],
      [aboutKey(key), { ...about, name: `${about.name}, before rewinding`, saved } satisfies About],
    ]);
    page.notify({ text: 'What you drew later is kept under Your sandboxes.' });
  }

  /** False, with nothing written, if another tab has saved under the key. */
  private async replaceOwn(kept: Kept): Promise<boolean> {
    let isOurs = true;
    await update<Kept>(this.key.value, (old = { ...kept, stamp: this.stamp as number }) => {
      isOurs = old.stamp === this.stamp;
      return isOurs ? kept : old;
    });
    return isOurs;
  }
}
