import type { PopulationGraph, ScoreSample } from '@colife/shared/protocol/model.ts';
import { effect, type ReadonlySignal } from '@preact/signals';
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { COLOURS } from '@colife/shared/cells/cells.ts';
import { colourLook } from '../../view/cell-layers.ts';
import { type Palette, strokeColour } from '../../view/palette.ts';
import { editsOf, spanOf } from './population-history.ts';

/** In CSS pixels. The marks of edits have a strip of their own under the curve. */
const MARK = { width: 2, height: 5 };

/** Draws the population in `host`, with a mark for each edit and the kept future dashed. Returns how to stop. */
export function showChart(
  host: HTMLElement,
  graph: ReadonlySignal<PopulationGraph>,
  palette: ReadonlySignal<Palette>,
): () => void {
  const size = (): { width: number; height: number } => ({
    width: host.clientWidth,
    height: host.clientHeight,
  });
  const drawEdits = (chart: uPlot): void => {
    const { ctx, bbox } = chart;
    const [width, height] = [MARK.width, MARK.height].map((length) => Math.round(length * uPlot.pxRatio));
    // uPlot remembers the fill style that it set last.
    ctx.save();
    ctx.fillStyle = palette.peek().cell;
    for (const generation of editsOf(graph.peek())) {
      const x = Math.min(Math.round(chart.valToPos(generation, 'x', true)), bbox.left + bbox.width - width);
      ctx.fillRect(x, ctx.canvas.height - height, width, height);
    }
    ctx.restore();
  };
  const scores = (): ScoreSample[] => (colourLook.peek() === 'off' ? [] : (graph.peek().scores ?? []));
  const curveColour = (): string => palette.peek()[scores().length > 0 ? 'seam' : 'accent'];
  const options: uPlot.Options = {
    ...size(),
    padding: [3, 0, MARK.height + 2, 0],
    legend: { show: false },
    cursor: { show: false },
    axes: [{ show: false }, { show: false }],
    scales: {
      x: { time: false, range: () => generationsOf(graph.peek()) },
      y: {
        range: (_chart, least, most) => [
          scores().length > 0 ? 0 : Math.max(0, least - (most - least + 1) / 4),
          most + 1,
        ],
      },
    },
    series: [
      {},
      {
        stroke: curveColour,
        fill: () => `${curveColour()}26`,
        width: 1.5,
        points: { show: false },
      },
      { stroke: () => palette.peek().seam, dash: [3, 2], width: 1.5, points: { show: false } },
    ],
    hooks: { draw: [drawEdits, (chart) => drawScores(chart, scores(), palette.peek())] },
  };
  const chart = new uPlot(options, [[], [], []], host);
  const stopDrawing = effect(() => {
    const { points, future } = graph.value;
    palette.value;
    colourLook.value;
    const all = [...points, ...(future?.points ?? [])];
    const present = points.length - 1;
    chart.setData([
      all.map(([generation]) => generation),
      all.map(([, population], at) => (at <= present ? population : null)),
      all.map(([, population], at) => (at >= present ? population : null)),
    ]);
  });
  const observer = new ResizeObserver(() => chart.setSize(size()));
  observer.observe(host);
  return () => {
    stopDrawing();
    observer.disconnect();
    chart.destroy();
  };
}

/** The scores are stacked under the population's curve. What is left above them has no colour. */
function drawScores(chart: uPlot, samples: ScoreSample[], palette: Palette): void {
  const { ctx } = chart;
  const lineTo = (generation: number, cells: number): void =>
    ctx.lineTo(chart.valToPos(generation, 'x', true), chart.valToPos(cells, 'y', true));
  ctx.save();
  for (let colour = COLOURS - 1; colour >= 0; colour--) {
    if (!samples.some((sample) => sample[1 + colour] > 0)) continue;
    ctx.beginPath();
    for (const [at, ...scores] of samples)
      lineTo(
        at,
        scores.slice(0, colour + 1).reduce((sum, score) => sum + score, 0),
      );
    for (const [at] of [samples[samples.length - 1], samples[0]]) lineTo(at, 0);
    ctx.fillStyle = strokeColour(colour, palette);
    ctx.fill();
  }
  ctx.restore();
}

function generationsOf(graph: PopulationGraph): [number, number] {
  const [first, last] = spanOf(graph);
  return [first, Math.max(first + 1, last)];
}
