import { parseRule, type Rule } from '@colife/shared/rule/rule.ts';
import { Sprout } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Decorator } from '../../../view/overlay.ts';
import { DRAWING_ZOOM } from '../../../view/zoom.ts';
import { type BoardViewModel, useBoardModel } from '../../board/board-view-model.ts';
import { Notice } from '../../board/notice.tsx';
import { Fates } from './fates.ts';
import './learning.css';

const LEAST_ZOOM = 6;

/** Marks the next births and deaths for as long as it is shown, and is their legend. */
export function MarkedFates(): JSX.Element {
  const model = useBoardModel();
  const { viewport } = model;
  useLayoutEffect(() => {
    viewport.redraw();
    return viewport.decorate(fatesDecorator(model));
  }, [model]);
  if (viewport.zoom.value < LEAST_ZOOM) {
    const run = (): void => viewport.move((camera) => camera.zoomAt(DRAWING_ZOOM, camera.focus));
    return (
      <Notice icon={Sprout} action={{ label: 'Zoom in', run }}>
        Births and deaths show from closer
      </Notice>
    );
  }
  return (
    <Notice icon={Sprout} action={{ label: 'Hide', run: () => (model.page.view.fates.value = false) }}>
      Next: <span class="fate born">is born</span> <span class="fate dies">dies</span>
    </Notice>
  );
}

function fatesDecorator({ board, viewport, editor }: BoardViewModel): Decorator {
  let last: { picture: object; key: string; rule: Rule; fates: Fates } | undefined;
  return ({ glyphs, captions }) => {
    const { picture, state } = board;
    const { across, down, zoom } = viewport.camera;
    if (zoom < LEAST_ZOOM || picture.window?.level !== 0) return;
    // The cells on the screen's edge have neighbours that the picture may lack.
    const [[left, right], [top, bottom]] = [across.visible(), down.visible()];
    const rule = last?.rule.name === state.rule ? last.rule : parseRule(state.rule);
    const [width, height] = [right - left, bottom - top].map((side) => Math.max(0, side - 2 * rule.range));
    const box = { x: left + rule.range, y: top + rule.range, width, height };
    const key = JSON.stringify(box);
    if (last?.picture !== picture || last.key !== key || last.rule !== rule)
      last = { picture, key, rule, fates: new Fates(picture, rule, box) };
    const { fates } = last;
    glyphs.push(
      { cells: fates.births, colour: viewport.palette.value.mark, shape: 'dot' },
      { cells: fates.deaths, colour: viewport.palette.value.loss, shape: 'cross' },
    );
    const cell = editor.floating.value ? null : editor.cursor.value;
    const text = cell && fates.explain(cell);
    if (cell && text) captions.push({ cell: { x: cell.x + 1, y: cell.y - 1 }, text, anchor: 'corner' });
  };
}
