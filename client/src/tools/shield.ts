// A press that is already on its way must not land on whatever has taken its target's place. So an
// invisible shield covers the spot for a moment: after a click, and after a button has gone or moved.
import type { Box } from '@colife/shared/cells/torus.ts';

/** The usual limit of a double click. */
export const DOUBLE_CLICK_MS = 500;
/** Time enough to notice that a button has gone. */
const REACTION_MS = 800;
/** How far a press strays from where it was aimed, in CSS pixels. */
const STRAY = { mouse: 6, touch: 20 };

function shield({ x, y, width, height }: Box, margin: number, ms: number): void {
  // A modal dialog lies over everything else, and may be gone before the second click.
  for (const parent of [document.body, ...document.querySelectorAll('dialog[open]')]) {
    const cover = parent.appendChild(document.createElement('div'));
    cover.style.cssText = `position: fixed; z-index: 9; touch-action: none; left: ${x - margin}px;
      top: ${y - margin}px; width: ${width + 2 * margin}px; height: ${height + 2 * margin}px`;
    // Neither the focus nor a selection of text may change.
    cover.onmousedown = (event) => event.preventDefault();
    cover.onwheel = () => cover.remove();
    setTimeout(() => cover.remove(), ms);
  }
}

/** Makes a double click or tap of this press count once. */
export function absorbSecondPress({ clientX, clientY }: MouseEvent): void {
  const margin = matchMedia('(any-pointer: coarse)').matches ? STRAY.touch : STRAY.mouse;
  shield({ x: clientX, y: clientY, width: 0, height: 0 }, margin, DOUBLE_CLICK_MS);
}

/** For every control of the page but those marked `data-adds-up`, and for a dialog's backdrop. */
export function absorbDoubleClicks(): void {
  addEventListener('click', (event) => {
    const target = event.target as Element;
    const isControl =
      target.closest('button:not([data-adds-up]), a, [role=slider]') || target.matches('dialog');
    // A click by key has no place.
    if (isControl && event.detail > 0) absorbSecondPress(event);
  });
}

/** For an area in which cards come and go, and push each other up and down. Returns how to stop. */
export function absorbLatePresses(area: HTMLElement): () => void {
  const measure = (): Map<Element, DOMRect> =>
    new Map([...area.querySelectorAll('button')].map((button) => [button, button.getBoundingClientRect()]));
  let places = measure();
  const resizes = new ResizeObserver(() => (places = measure()));
  const changes = new MutationObserver(() => {
    const before = places;
    places = measure();
    for (const [button, place] of before) {
      if (places.get(button)?.y !== place.y) shield(place, STRAY.mouse, REACTION_MS);
    }
  });
  resizes.observe(area);
  changes.observe(area, { childList: true, subtree: true, characterData: true });
  return () => {
    resizes.disconnect();
    changes.disconnect();
  };
}
