import type { ChronicleEntry } from '@colife/shared/protocol/chronicle.ts';
import type { PopulationGraph } from '@colife/shared/protocol/model.ts';
import { type Axis, axisOver } from '@colife/shared/time/graph-axis.ts';
import { effect, type ReadonlySignal, signal } from '@preact/signals';
import { type Palette, strokeColour } from '../../../view/palette.ts';
import type { BoardViewModel } from '../../board/board-view-model.ts';
import { axisOf, editsOf, spanOf } from '../../board/population-history.ts';
import { abbreviated } from '../../common/wording.ts';
import { scoreStack } from './score-stack.ts';

/** In CSS pixels. The marks of edits have a strip of their own under the curve. */
const MARK = { width: 2, height: 5 };
/** The radius of a chronicle's mark, in the same strip. */
const DOT = 2.5;
const PADDING = { top: 3, bottom: MARK.height + 2 };

type Points = PopulationGraph['points'];

/**
 * Draws the population in `host`, with a mark for each edit and entry of the chronicle, and the kept future dashed. Returns how to stop.
 * It has no legend or cursor, and a chart library would be a seventh of the page's first load.
 */
export function showChart(
  host: HTMLElement,
  graph: ReadonlySignal<PopulationGraph>,
  model: BoardViewModel,
): () => void {
  const canvas = host.appendChild(document.createElement('canvas'));
  canvas.style.cssText = 'display: block; width: 100%; height: 100%';
  const size = signal({ width: host.clientWidth, height: host.clientHeight });
  const observer = new ResizeObserver(
    () => (size.value = { width: host.clientWidth, height: host.clientHeight }),
  );
  observer.observe(host);
  const stopDrawing = effect(() => {
    const { width, height } = size.value;
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    const context = canvas.getContext('2d') as CanvasRenderingContext2D;
    context.scale(devicePixelRatio, devicePixelRatio);
    const shown = model.page.view.colours.value === 'off' ? { ...graph.value, scores: [] } : graph.value;
    if (shown.points.length > 0)
      draw(context, size.value, shown, model.marks.value, axisOf(shown, model), model.viewport.palette.value);
  });
  return () => {
    stopDrawing();
    observer.disconnect();
    canvas.remove();
  };
}

function draw(
  context: CanvasRenderingContext2D,
  { width, height }: { width: number; height: number },
  graph: PopulationGraph,
  marks: ChronicleEntry[],
  time: Axis,
  palette: Palette,
): void {
  const { points, future, scores = [] } = graph;
  const ahead = [...points.slice(-1), ...(future?.points ?? [])];
  const populations = [...points, ...ahead].map(([, population]) => population);
  const [least, most] = [Math.min(...populations), Math.max(...populations) + 1];
  const floor = scores.length > 0 ? 0 : Math.max(0, least - (most - least) / 4);
  // Steady growth is then a straight line. Stacked scores must keep their proportions.
  const cellsAxis = axisOver(floor, most, time.isLogarithmic && scores.length === 0 && most > 100 * least);
  const bottom = height - PADDING.bottom;
  const xOf = (generation: number): number => width * time.shareOf(generation);
  const curve = (through: Points): Path2D => {
    const path = new Path2D();
    for (const [at, cells] of through)
      path.lineTo(xOf(at), bottom - (bottom - PADDING.top) * cellsAxis.shareOf(cells));
    return path;
  };
  const fillUnder = (through: Points, colour: string): void => {
    context.fillStyle = colour;
    context.fill(curve([...through, [through[through.length - 1][0], floor], [through[0][0], floor]]));
  };

  context.lineWidth = 1.5;
  context.lineJoin = 'round';
  context.strokeStyle = scores.length > 0 ? palette.seam : palette.accent;
  fillUnder(points, `${context.strokeStyle}26`);
  // The scores are stacked under the population's curve. What is left above them has no colour.
  for (const { colour, top } of scoreStack(points, scores).reverse())
    fillUnder(top, strokeColour(colour, palette));
  context.stroke(curve(points));
  context.strokeStyle = palette.seam;
  context.setLineDash([3, 2]);
  context.stroke(curve(ahead));
  context.fillStyle = palette.cell;
  for (const generation of editsOf(graph)) {
    const x = Math.min(Math.round(xOf(generation)), width - MARK.width);
    context.fillRect(x, height - MARK.height, MARK.width, MARK.height);
  }
  context.fillStyle = palette.accent;
  for (const { generation } of marks.filter((mark) => mark.generation <= spanOf(graph)[1])) {
    const x = Math.max(DOT, Math.min(xOf(generation), width - DOT));
    context.beginPath();
    context.arc(x, height - DOT, DOT, 0, 2 * Math.PI);
    context.fill();
  }
  if (time.isLogarithmic) markPowersOfTen(context, spanOf(graph), xOf, bottom, palette);
}

/** A line for each, and a name for each thousandfold that has room for one. */
function markPowersOfTen(
  context: CanvasRenderingContext2D,
  [first, last]: [number, number],
  xOf: (generation: number) => number,
  bottom: number,
  palette: Palette,
): void {
  context.font = '9px system-ui, sans-serif';
  context.textAlign = 'right';
  context.setLineDash([]);
  context.lineWidth = 3;
  context.strokeStyle = palette.ground;
  for (let power = 1; 10 ** power <= last - first; power++) {
    const x = Math.round(xOf(first + 10 ** power));
    context.fillStyle = `${palette.seam}40`;
    context.fillRect(x, 0, 1, bottom);
    if (power % 3 !== 0) continue;
    // The outline keeps a name legible over the scores.
    context.strokeText(abbreviated(10 ** power), x - 2, 9);
    context.fillStyle = palette.seam;
    context.fillText(abbreviated(10 ** power), x - 2, 9);
  }
}
