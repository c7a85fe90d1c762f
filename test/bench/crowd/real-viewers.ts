// A mirror and a tile viewer in a process of their own, which can be frozen as a closed laptop is.
import { joinRoom, type RoomConnection } from '@colife/client/index.ts';
import type { View } from '@colife/shared/cells/tile-window.ts';
import { isExact, sight } from './checking.ts';
import { answerParent } from './child.ts';

export interface ViewerQuestion {
  link: string;
  api: string;
  view: View;
}

/** Whether both show the server's present. The first question makes them join. */
export type ViewerAnswer = boolean;

let viewers: RoomConnection[] | undefined;

async function watch({ link, view }: ViewerQuestion, mirror: boolean): Promise<RoomConnection> {
  const viewer = await joinRoom(link, { spectate: true, mirror });
  await viewer.view(view);
  return viewer;
}

answerParent(async (question: ViewerQuestion): Promise<ViewerAnswer> => {
  viewers ??= await Promise.all([watch(question, true), watch(question, false)]);
  const { generation } = (await (await fetch(question.api)).json()) as { generation: number };
  for (const viewer of viewers) {
    if (viewer.generation !== generation || !(await isExact(question.api, sight(viewer, question.view))))
      return false;
  }
  return true;
});
