import { type ReadonlySignal, signal } from '@preact/signals';
import type { Disposer } from '../../board/disposer.ts';

/** Makes signals that read their value again at each event of a source, until `disposer` ends them. */
export function eventSignals<Event>(
  source: { on(event: Event, listener: () => void): () => void },
  disposer: Disposer,
): <Value>(event: Event, read: () => Value) => ReadonlySignal<Value> {
  return (event, read) => {
    const current = signal(read());
    disposer.add(source.on(event, () => (current.value = read())));
    return current;
  };
}
