import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Place } from '../../../view/camera.ts';
import { placeToFragment } from '../../../view/place-link.ts';
import { useRoom } from '../../board/room-view-model.ts';
import { getJson } from '../../common/api.ts';
import { CopyRow } from '../../common/link-row.tsx';

/** For the Share dialog. */
export function EmbedCode({ place }: { place: Place | null }): JSX.Element | null {
  const { access, api, page } = useRoom();
  const fetched = useSignal<string | null>(null);
  const viewId = access.value.viewId ?? fetched.value;
  useEffect(() => {
    // The broadcast does not tell it.
    if (!viewId) page.attempt(async () => (fetched.value = (await getJson<{ viewId: string }>(api)).viewId));
  }, [viewId]);
  if (!viewId) return null;
  const query = place ? placeToFragment(place).replace('#', '?').replaceAll('&', '&amp;') : '';
  const source = `${location.origin}/embed/${viewId}${query}`;
  return (
    <CopyRow
      label="HTML to embed"
      hint="Shows the view alone in another page, and leads to no chat or names. Its address also works as a stream's browser source."
      text={`<iframe src="${source}" width="640" height="360" title="Game of Life" loading="lazy" style="border:0"></iframe>`}
    />
  );
}
