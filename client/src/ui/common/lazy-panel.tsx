import type { FunctionComponent, JSX } from 'preact';
import { lazy } from './lazy.tsx';

/** A panel whose code is fetched when it is first opened. */
export function lazyPanel(load: () => Promise<() => JSX.Element>): FunctionComponent {
  return lazy<object>(load, Loading, Unavailable);
}

function Loading(): JSX.Element {
  return <p class="hint">Loading…</p>;
}

function Unavailable(): JSX.Element {
  return <p class="empty">This panel could not be fetched. Reload the page to try again.</p>;
}
