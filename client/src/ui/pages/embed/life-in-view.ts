import { boxesOverlap } from '@colife/shared/cells/torus.ts';
import type { Board } from '../../../board/board.ts';
import type { Viewport } from '../../../view/viewport.ts';

/**
 * Nobody can steer an embed. So at a fixed zoom it goes to the pattern by itself: at first, after a load, and
 * when the pattern has left the view. Returns how to stop.
 */
export function keepLifeInView(board: Board, viewport: Viewport, zoom: number): () => void {
  let { timeline } = board.state;
  viewport.centreOnLife(zoom);
  return board.on('picture', () => {
    const { bounds, size } = board.picture;
    if (!bounds || viewport.presented.value || viewport.autoscale.value) return;
    if (timeline !== board.state.timeline || !boxesOverlap(bounds, viewport.camera.view, size))
      viewport.centreOnLife(zoom);
    timeline = board.state.timeline;
  });
}
