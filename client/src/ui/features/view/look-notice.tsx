import { grouped } from '@colife/shared/refusal.ts';
import { Palette } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { changesLook } from '../../../view/looks/changes.ts';
import { DensityLook } from '../../../view/looks/density.ts';
import { EnvelopeLook } from '../../../view/looks/envelope.ts';
import type { Look } from '../../../view/looks/look.ts';
import type { LookName } from '../../../view/settings.ts';
import { useBoardModel } from '../../board/board-view-model.ts';
import { Notice } from '../../board/notice.tsx';
import './looks.css';

const DENSITY_TROUBLES = {
  'too-large': 'Too much lives in view to shade. Zoom in',
  unavailable: 'The cells cannot be counted just now',
};

/** Applies a way to look for as long as it is shown, and is its legend. */
export function LookLegend({ name }: { name: Exclude<LookName, 'plain'> }): JSX.Element {
  const { board, viewport, page } = useBoardModel();
  const look = useMemo((): Look => {
    const redraw = (): void => viewport.redraw();
    if (name === 'envelope') return new EnvelopeLook(board, redraw);
    return name === 'density' ? new DensityLook(board, redraw) : changesLook(name);
  }, [board, name]);
  useLayoutEffect(() => {
    viewport.look.value = look;
    return () => {
      viewport.look.value = null;
      look.dispose?.();
    };
  }, [look]);
  const { ages, densities, ground, trail } = viewport.palette.value;
  if (look instanceof EnvelopeLook) {
    return (
      <Notice icon={Palette} action={{ label: 'Start afresh', run: () => look.restart() }}>
        Touched since generation {grouped(look.since.value)}
        {look.hasGaps.value && ', with gaps'}
      </Notice>
    );
  }
  const legend = (): JSX.Element | string => {
    if (name === 'age') return <Scale from="Old" to="newborn" stops={ages} />;
    if (!(look instanceof DensityLook))
      return <Scale from="Long dead" to="just died" stops={[ground, trail]} />;
    if (viewport.zoom.value >= 1) return 'Density shows when zoomed out';
    const trouble = look.trouble.value;
    return trouble ? DENSITY_TROUBLES[trouble] : <Scale from="Sparse" to="crowded" stops={densities} />;
  };
  return (
    <Notice icon={Palette} action={{ label: 'Plain', run: () => (page.view.look.value = 'plain') }}>
      {legend()}
    </Notice>
  );
}

function Scale({ from, to, stops }: { from: string; to: string; stops: string[] }): JSX.Element {
  return (
    <>
      {from} <span class="look-scale" style={{ background: `linear-gradient(to right, ${stops})` }} /> {to}
    </>
  );
}
