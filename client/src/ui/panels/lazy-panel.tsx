import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';

type Body = () => JSX.Element;

/** A panel whose code is fetched when it is first opened. */
export function lazyPanel(load: () => Promise<Body>): Body {
  const loaded = signal<Body | null>(null);
  return () => {
    useEffect(() => {
      load().then(
        (body) => (loaded.value = body),
        () => (loaded.value = Unavailable),
      );
    }, []);
    const Loaded = loaded.value;
    return Loaded ? <Loaded /> : <p class="hint">Loading…</p>;
  };
}

function Unavailable(): JSX.Element {
  return <p class="empty">This panel could not be fetched. Reload the page to try again.</p>;
}
