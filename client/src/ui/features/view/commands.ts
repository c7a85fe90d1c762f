import {
  ArrowUpLeft,
  BookOpen,
  Compass,
  Ellipsis,
  EyeOff,
  Frame,
  Globe,
  Locate,
  Maximize,
  Video,
  ZoomIn,
  ZoomOut,
} from 'lucide-preact';
import { LOOKS, type LookName } from '../../../view/settings.ts';
import { steppedZoom } from '../../../view/zoom.ts';
import type { BoardViewModel } from '../../board/board-view-model.ts';
import type { Command } from '../../board/command.ts';
import { GoToCell } from './go-to-cell.tsx';

function zoom({ viewport }: BoardViewModel, direction: 1 | -1): void {
  viewport.move((camera) => camera.zoomAt(steppedZoom(camera.zoom, direction), camera.focus));
}

function fitSelection({ viewport, editor }: BoardViewModel): void {
  const box = editor.floating.value?.box ?? editor.selection.value;
  if (box) viewport.fit(box);
}

function flyToNearest({ viewport, page }: BoardViewModel): void {
  const [nearest] = viewport.marks;
  if (nearest) viewport.flyTo(nearest.target);
  else page.notify({ text: 'Nothing lives outside the view.' });
}

function toggleControls({ page }: BoardViewModel): void {
  page.panel.value = null;
  page.controlsHidden.value = !page.controlsHidden.value;
  if (page.controlsHidden.value)
    page.notify({ text: 'Z, Esc or the top right corner brings the controls back.' });
}

function toggle(
  label: string,
  key: string,
  name: 'grid' | 'arealByLiveCells' | 'labels' | 'nameTags' | 'fates',
): Command {
  return {
    label,
    keys: [key],
    active: ({ page }) => page.view[name].value,
    run: ({ page }) => (page.view[name].value = !page.view[name].value),
  };
}

function nextLook({ page: { view } }: BoardViewModel): void {
  const names = Object.keys(LOOKS) as LookName[];
  view.look.value = names[(names.indexOf(view.look.value) + 1) % names.length];
}

export const VIEW = {
  zoomIn: { label: 'Zoom in', icon: ZoomIn, keys: [']'], repeats: true, run: (model) => zoom(model, 1) },
  zoomOut: { label: 'Zoom out', icon: ZoomOut, keys: ['['], repeats: true, run: (model) => zoom(model, -1) },
  fit: {
    label: 'Fit the pattern',
    icon: Maximize,
    keys: ['F'],
    run: (model) => model.fitPattern(),
  },
  fitSelection: {
    label: 'Fit the selection',
    keys: ['Shift+F'],
    run: fitSelection,
  },
  origin: {
    label: 'Origin',
    icon: ArrowUpLeft,
    keys: ['O'],
    run: ({ viewport }) => viewport.move((camera) => camera.goToOrigin()),
  },
  torus: {
    label: 'Whole universe',
    icon: Globe,
    keys: ['W'],
    run: ({ viewport }) => viewport.fit(viewport.camera.torus),
  },
  nearest: { label: 'Fly to the nearest cells', icon: Compass, keys: ['N'], run: flyToNearest },
  goTo: {
    label: 'Go to a cell…',
    icon: Locate,
    keys: ['G'],
    run: ({ page }) => (page.dialog.value = { title: 'Go to a cell', Body: GoToCell }),
  },
  areal: {
    label: 'Fit all that ever lived',
    term: 'Show areal',
    icon: Frame,
    keys: ['A'],
    run: ({ viewport }) => viewport.showAreal(),
  },
  autoscale: {
    label: 'Keep it all in view',
    term: 'Autoscale',
    keys: ['T'],
    active: ({ viewport }) => viewport.autoscale.value,
    run: ({ viewport }) => viewport.toggleAutoscale(),
  },
  follow: {
    label: 'Follow the action',
    icon: Video,
    keys: ['Shift+Z'],
    needs: 'room-on-screen',
    active: ({ viewport }) => viewport.followsAction.value,
    run: ({ viewport }) => viewport.toggleFollowAction(),
  },
  byLiveCells: {
    ...toggle('Fit only what lives now', 'Shift+A', 'arealByLiveCells'),
    term: 'Areal by live cells',
  },
  grid: toggle('Grid', 'L', 'grid'),
  labels: toggle('Labels', 'Shift+V', 'labels'),
  nameTags: toggle('Name tags', 'Shift+M', 'nameTags'),
  fates: toggle('Births and deaths', 'Shift+B', 'fates'),
  nextLook: { label: 'Next way to look', keys: ['Shift+W'], run: nextLook },
  hideControls: { label: 'Hide the controls', icon: EyeOff, keys: ['Z'], run: toggleControls },
  allControls: {
    label: 'More controls',
    icon: Ellipsis,
    active: ({ page }) => page.showsAll.value,
    run: ({ page }) => (page.showsAll.value = !page.showsAll.value),
  },
  rule: {
    label: 'The rule in words',
    icon: BookOpen,
    keys: ['Shift+I'],
    run: ({ page }) => (page.card.value = page.card.value === 'rule' ? null : 'rule'),
  },
} satisfies Record<string, Command>;
