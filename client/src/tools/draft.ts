import { Cells } from '@colife/shared/cells/cells.ts';
import type { Size } from '@colife/shared/cells/torus.ts';
import type { LabelChange } from '@colife/shared/pattern/labels.ts';
import { translate } from '@colife/shared/pattern/transform.ts';
import { computed, type ReadonlySignal, signal } from '@preact/signals';

/** Cells that are drawn and erased together, and the labels that come and go with them. */
export interface Stroke {
  set?: Cells;
  clear?: Cells;
  labels?: LabelChange;
}

interface DraftedStroke extends Stroke {
  /** Cells that it takes out of the draft, where the board has none to erase. */
  withdrawn?: Cells;
}

/** Strokes and pieces that wait to land as one edit, so that a running universe meets them all at once. */
export class Draft {
  /** Whether what is drawn gathers here. */
  readonly on = signal(false);
  readonly strokes = signal<DraftedStroke[]>([]);
  /** Null while there are no strokes. */
  readonly gathered: ReadonlySignal<Required<Stroke> | null> = computed(() =>
    this.strokes.value.length > 0 ? gather(this.strokes.value, this.size.value) : null,
  );

  /** A draft outlasts a change of the board's size, and then wraps round the new one. */
  constructor(private readonly size: ReadonlySignal<Size>) {}

  /** `onBoard` has the board's cells under the stroke. Without it, all that the stroke erases is erased there too. */
  add(stroke: Stroke, onBoard?: Cells): void {
    const withdrawn =
      onBoard && stroke.clear && this.gathered.value?.set.copy().intersect(stroke.clear).subtract(onBoard);
    const drafted = withdrawn
      ? { ...stroke, clear: stroke.clear?.copy().subtract(withdrawn), withdrawn }
      : stroke;
    this.strokes.value = [...this.strokes.value, drafted];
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

/** The strokes as one, in which a later stroke wins. */
export function gather(strokes: DraftedStroke[], size: Size): Required<Stroke> {
  const [set, clear] = [new Cells(), new Cells()];
  const wrapped = (cells = new Cells()): Cells => translate(cells, 0, 0, size);
  for (const stroke of strokes) {
    const [drawn, erased] = [wrapped(stroke.set), wrapped(stroke.clear)];
    clear.addAll(erased.occupied().alive()).subtract(drawn);
    set.subtract(erased).subtract(wrapped(stroke.withdrawn)).addAll(drawn);
  }
  const labels = {
    add: strokes.flatMap((stroke) => stroke.labels?.add ?? []),
    remove: strokes.flatMap((stroke) => stroke.labels?.remove ?? []),
  };
  return { set, clear, labels };
}
