import type { Game } from '../protocol/game.ts';
import { counted } from '../protocol/wording.ts';
import { grouped } from '../refusal.ts';

/** What a player has to do, in a sentence or two. */
export function taskInWords({ goal, cells, generations, given }: Game): string {
  const place = `${given?.length ? 'Add' : 'Place'} up to ${counted(cells, 'cell')}`;
  const [all, soon] = [given?.length ? 'the whole' : 'it', `within ${counted(generations, 'generation')}`];
  const atLeast = 'least' in goal && goal.least ? `at least ${grouped(goal.least)}` : null;
  switch (goal.kind) {
    case 'duel':
      return `${place} in secret. After ${counted(generations, 'generation')}, each live cell of your colour scores a point.`;
    case 'predict':
      return `Mark the cells that will be alive after ${counted(generations, 'generation')}.`;
    case 'still-life':
      return `${place}, so that ${all} is or becomes a still life ${soon}.`;
    case 'oscillator':
      return `${place}, so that ${all} is or becomes an oscillator ${soon}.`;
    case 'spaceship':
      return `${place}, so that ${all} is or becomes a spaceship ${soon}.`;
    case 'becomes':
      return `${place}, so that ${all} becomes the object ${goal.apgcode} ${soon}.`;
    case 'extinct':
      return `${place}, so that everything dies ${soon}.`;
    case 'longest-life':
      return `${place} that go on changing for ${atLeast ? `${atLeast} generations` : 'as long as you can'}.`;
    case 'most-cells':
      return `${place} that grow into ${atLeast ?? 'as many as you can'} by generation ${grouped(generations)}.`;
  }
}
