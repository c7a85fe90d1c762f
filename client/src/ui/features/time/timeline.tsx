import type { PopulationGraph } from '@colife/shared/protocol/model.ts';
import { grouped } from '@colife/shared/refusal.ts';
import { type Signal, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { useBoardModel } from '../../board/board-view-model.ts';
import { axisOf, editsOf, spanOf, trackPopulation } from '../../board/population-history.ts';

/** The pointer is drawn to a mark from this many CSS pixels away. */
const MARK_PULL = 4;
/** A press that travels this many is a drag. */
const DRAG_FROM = 5;

export function Timeline(): JSX.Element {
  const model = useBoardModel();
  const host = useRef<HTMLDivElement>(null);
  const graph = useSignal<PopulationGraph>({ points: [], edits: [] });
  useEffect(() => {
    const stopTracking = trackPopulation(model, graph);
    const chart = import('./population-chart.ts').then(
      ({ showChart }) => host.current && showChart(host.current, graph, model),
    );
    return () => {
      stopTracking();
      chart.then((stop) => stop?.());
    };
  }, []);
  // A look at the past takes buttons out of the bar, and the graph must not stretch under the pointer.
  const width = model.page.screens.lookingAt.value && host.current?.getBoundingClientRect().width;
  return (
    <div
      class="timeline extra-on-phone"
      style={width ? { maxWidth: `${width}px`, marginLeft: 'auto' } : undefined}
    >
      <div class="chart" ref={host} role="img" aria-label="Population graph" />
      <Picker graph={graph} />
    </div>
  );
}

/** Lies over the graph. A click or Enter proposes going to a generation. A drag or Space shows it to this person alone. */
function Picker({ graph }: { graph: Signal<PopulationGraph> }): JSX.Element | null {
  const model = useBoardModel();
  const picked = useSignal<number | null>(null);
  const press = useRef<{ x: number; dragged: boolean } | null>(null);
  const { lookingAt } = model.page.screens;
  const lookedAt = lookingAt.value?.generation;
  const onlyLooks = !model.mayPropose.value || lookedAt !== undefined;
  const edits = editsOf(graph.value);
  const marks = model.marks.value;
  const [first, last] = spanOf(graph.value);
  const present = graph.value.points.at(-1)?.[0] ?? 0;
  if (first === last) return <p class="hint">No past to graph yet</p>;
  const within = (generation: number): number => Math.max(first, Math.min(last, Math.round(generation)));
  const axis = axisOf(graph.value, model);
  // A pixel of a logarithmic axis is worth two digits.
  const at = (share: number): number => {
    const generation = axis.valueAt(share);
    return within(
      axis.isLogarithmic && share < 1 ? first + Number((generation - first).toPrecision(2)) : generation,
    );
  };
  const shown = picked.value === null ? null : within(picked.value);

  const under = (event: MouseEvent): number => {
    const { left, width } = (event.currentTarget as HTMLElement).getBoundingClientRect();
    const share = (event.clientX - left) / width;
    const marked = [...edits, ...marks.map(({ generation }) => generation)];
    return marked.find((each) => Math.abs(axis.shareOf(each) - share) <= MARK_PULL / width) ?? at(share);
  };
  /** The run's start is left to rewind to. */
  const markAt = (generation: number): string | undefined =>
    marks.findLast((mark) => mark.generation === generation && generation > first && generation < present)
      ?.text;
  const look = (generation: number): void => {
    lookingAt.value = generation < present ? { source: model, generation } : null;
  };
  const goTo = (generation: number): unknown =>
    onlyLooks || markAt(generation) ? look(generation) : model.page.attempt(() => model.goTo(generation));
  const onPointerDown = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    press.current = { x: event.clientX, dragged: false };
  };
  const onPointerMove = (event: PointerEvent): void => {
    picked.value = under(event);
    if (!press.current || event.buttons === 0) return;
    press.current.dragged ||= Math.abs(event.clientX - press.current.x) >= DRAG_FROM;
    if (press.current.dragged) look(picked.value);
  };
  const onClick = (event: MouseEvent): void => {
    if (!press.current?.dragged) goTo(under(event));
    press.current = null;
  };
  const placeOf = (generation: number): { left: string } => ({
    left: `${100 * axis.shareOf(generation)}%`,
  });
  const onKeyDown = (event: KeyboardEvent): void => {
    const from = shown ?? lookedAt ?? present;
    const along = (share: number): number => {
      const distance = Math.abs(axis.valueAt(axis.shareOf(from) + share) - from);
      return from + Math.sign(share) * Math.max(1, Math.round(distance));
    };
    const moves: Record<string, number> = {
      ArrowLeft: event.shiftKey ? from - 1 : along(-0.01),
      ArrowRight: event.shiftKey ? from + 1 : along(0.01),
      PageDown: along(-0.1),
      PageUp: along(0.1),
      Home: first,
      End: last,
    };
    if (event.key === 'Enter') goTo(from);
    else if (event.key === ' ') look(from);
    else if (event.key in moves) picked.value = within(moves[event.key]);
    else return;
    event.preventDefault();
  };

  return (
    <div
      class="picker"
      role="slider"
      tabIndex={0}
      aria-label={`Timeline. Pick a generation to ${onlyLooks ? 'look at' : 'go to'}.`}
      aria-valuemin={first}
      aria-valuemax={last}
      aria-valuenow={shown ?? lookedAt ?? present}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onPointerLeave={() => (picked.value = null)}
      onBlur={({ currentTarget }) => (picked.value = currentTarget.matches(':hover') ? shown : null)}
      onClick={onClick}
      onKeyDown={onKeyDown}
    >
      {lookedAt !== undefined && <span class="needle looked-at" style={placeOf(within(lookedAt))} />}
      {shown !== null && (
        <span class="needle" style={placeOf(shown)}>
          <span class="tip">
            {markAt(shown) && `${markAt(shown)} `}
            {onlyLooks || markAt(shown) ? 'Look at' : shown > present ? 'Forward to' : 'Rewind to'}{' '}
            {grouped(onlyLooks ? Math.min(shown, present) : shown)}
            {edits.includes(shown) && ', where someone edited'}
            {!onlyLooks && !markAt(shown) && shown < present && '. Drag to look'}
          </span>
        </span>
      )}
    </div>
  );
}
