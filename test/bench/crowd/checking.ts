import type { RoomConnection } from '@colife/client/index.ts';
import { Cells } from '@colife/shared/cells/cells.ts';
import { type Box, boxContains, FULL_SIZE } from '@colife/shared/cells/torus.ts';
import { expanded } from '@colife/shared/cells/tree/cell-tree.ts';
import { parsePattern } from '@colife/shared/pattern/parse-pattern.ts';

/** What a client showed in a box at one generation. */
export interface Sighting {
  generation: number;
  box: Box;
  tiles: Cells;
}

/** Only a copy: listing the cells now would hold up the players, who share this process. */
export function sight(room: RoomConnection, box: Box): Sighting {
  return { generation: room.generation, box, tiles: Cells.revive(structuredClone(room.picture.tiles)) };
}

/** Whether the server's export of that generation has the same cells. */
export async function isExact(roomApi: string, { generation, box, tiles }: Sighting): Promise<boolean> {
  const response = await fetch(`${roomApi}/pattern.rle?generation=${generation}`);
  const expected = listed(expanded(parsePattern(await response.text()).cells), box);
  return expected.length > 0 && expected.join(' ') === listed(tiles, box).join(' ');
}

function listed(chunks: Cells, box: Box): string[] {
  const cells: string[] = [];
  chunks.forEachCell((x, y) => boxContains(box, x, y, FULL_SIZE) && cells.push(`${x},${y}`));
  return cells.sort();
}
