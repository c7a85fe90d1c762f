import { Cells } from '@colife/shared/cells/cells.ts';
import { computed, type ReadonlySignal, signal } from '@preact/signals';

export interface Gathered {
  set: Cells;
  clear: Cells;
}

/** Strokes and pieces that wait to land as one edit, so that a running universe meets them all at once. */
export class Draft {
  /** Whether what is drawn gathers here. */
  readonly on = signal(false);
  readonly strokes = signal<Partial<Gathered>[]>([]);
  /** A later stroke wins. Null while there are none. */
  readonly gathered: ReadonlySignal<Gathered | null> = computed(() => {
    const all = { set: new Cells(), clear: new Cells() };
    for (const { set = new Cells(), clear = new Cells() } of this.strokes.value) {
      // Erasing a cell of the draft only takes it back.
      all.clear.addAll(clear.alive().subtract(all.set)).subtract(set);
      all.set.subtract(clear).addAll(set);
    }
    return this.strokes.value.length > 0 ? all : null;
  });

  add(stroke: Partial<Gathered>): void {
    this.strokes.value = [...this.strokes.value, stroke];
  }

  /** False if there was none. */
  dropLastStroke(): boolean {
    const strokes = this.strokes.value;
    this.strokes.value = strokes.slice(0, -1);
    return strokes.length > 0;
  }

  discard(): void {
    this.strokes.value = [];
    this.on.value = false;
  }
}
