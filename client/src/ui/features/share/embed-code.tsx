import type { JSX } from 'preact';
import type { Place } from '../../../view/camera.ts';
import { placeToFragment } from '../../../view/place-link.ts';
import { CopyRow } from '../../common/link-row.tsx';

/** For the Share dialog. */
export function EmbedCode({ watchId, place }: { watchId: string; place: Place | null }): JSX.Element {
  const query = place ? placeToFragment(place).replace('#', '?').replaceAll('&', '&amp;') : '';
  const source = `${location.origin}/embed/${watchId}${query}`;
  return (
    <CopyRow
      label="HTML to embed"
      hint="Shows the view alone in another page. Its address also works as a stream's browser source."
      text={`<iframe src="${source}" width="640" height="360" title="Game of Life" loading="lazy" style="border:0"></iframe>`}
    />
  );
}
