import type { PopulationGraph } from '@colife/shared/protocol/model.ts';
import { grouped } from '@colife/shared/refusal.ts';
import { type Signal, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { useBoardModel } from './board-view-model.ts';
import { editsOf, spanOf, trackPopulation } from './population-history.ts';

/** The pointer is drawn to an edit's mark from this many CSS pixels away. */
const MARK_PULL = 4;

export function Timeline(): JSX.Element {
  const model = useBoardModel();
  const host = useRef<HTMLDivElement>(null);
  const graph = useSignal<PopulationGraph>({ points: [], edits: [] });
  useEffect(() => {
    const stopTracking = trackPopulation(model, graph);
    const chart = import('./population-chart.ts').then(
      ({ showChart }) => host.current && showChart(host.current, graph, model.viewport.palette),
    );
    return () => {
      stopTracking();
      chart.then((stop) => stop?.());
    };
  }, []);
  return (
    <div class="timeline">
      <div class="chart" ref={host} role="img" aria-label="Population graph" />
      <Picker graph={graph} />
    </div>
  );
}

/** Lies over the graph. Picking a generation, by pointer or by keys, proposes to go there. */
function Picker({ graph }: { graph: Signal<PopulationGraph> }): JSX.Element | null {
  const model = useBoardModel();
  const picked = useSignal<number | null>(null);
  const edits = editsOf(graph.value);
  const [first, last] = spanOf(graph.value);
  const present = graph.value.points.at(-1)?.[0] ?? 0;
  if (first === last) return <p class="hint">No past to graph yet</p>;
  if (!model.mayPropose.value) return null;
  const within = (generation: number): number => Math.max(first, Math.min(last, Math.round(generation)));
  const shown = picked.value === null ? null : within(picked.value);

  const under = (event: MouseEvent): number => {
    const { left, width } = (event.currentTarget as HTMLElement).getBoundingClientRect();
    const perPixel = (last - first) / width;
    const generation = first + (event.clientX - left) * perPixel;
    return within(edits.find((edit) => Math.abs(edit - generation) <= MARK_PULL * perPixel) ?? generation);
  };
  const goTo = (generation: number): Promise<void> => model.page.attempt(() => model.goTo(generation));
  const onKeyDown = (event: KeyboardEvent): void => {
    const from = shown ?? present;
    const [step, page] = [
      event.shiftKey ? 1 : Math.ceil((last - first) / 100),
      Math.ceil((last - first) / 10),
    ];
    const moves: Record<string, number> = {
      ArrowLeft: from - step,
      ArrowRight: from + step,
      PageDown: from - page,
      PageUp: from + page,
      Home: first,
      End: last,
    };
    if (event.key === 'Enter') goTo(from);
    else if (event.key in moves) picked.value = within(moves[event.key]);
    else return;
    event.preventDefault();
  };

  return (
    <div
      class="picker"
      role="slider"
      tabIndex={0}
      aria-label="Timeline. Pick a generation to go to."
      aria-valuemin={first}
      aria-valuemax={last}
      aria-valuenow={shown ?? present}
      onPointerMove={(event) => (picked.value = under(event))}
      onPointerLeave={() => (picked.value = null)}
      onBlur={({ currentTarget }) => (picked.value = currentTarget.matches(':hover') ? shown : null)}
      onClick={(event) => goTo(under(event))}
      onKeyDown={onKeyDown}
    >
      {shown !== null && (
        <span class="needle" style={{ left: `${(100 * (shown - first)) / (last - first)}%` }}>
          <span class="tip">
            {shown > present ? 'Forward' : 'Rewind'} to {grouped(shown)}
            {edits.includes(shown) && ', where someone edited'}
          </span>
        </span>
      )}
    </div>
  );
}
