import { useComputed } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { placeFromFragment } from '../../../view/place-link.ts';
import type { RoomViewModel } from '../../board/room-view-model.ts';

/** Takes a player to their plot when they get one, and when they arrive by a link that names no place. Tells one who gets none. */
export function useOwnPlot({ areas, connection, boardModel, page }: RoomViewModel): void {
  const find = () =>
    areas.value.list.find(({ plot, playerIds }) => plot && playerIds[0] === connection.self.id);
  const id = useComputed(() => find()?.id).value;
  const arriving = useRef(true);
  useLayoutEffect(() => {
    const plot = find();
    if (plot && !(arriving.current && placeFromFragment(location.hash))) boardModel.viewport.fit(plot.box);
    if (plot && !arriving.current)
      page.notify({ text: 'This plot is yours. You draw only here, and no other player does.' });
    arriving.current = false;
  }, [id]);
  const hasNone = useComputed(() => areas.value.withoutPlot?.includes(connection.self.id)).value;
  useLayoutEffect(() => {
    if (hasNone) page.notify({ text: 'No plot was left for you. Ask the host for one.' });
  }, [hasNone]);
}
