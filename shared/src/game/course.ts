// Ten short challenges, from predicting one step to stopping a glider. course.test.ts solves each.
import type { Game, Goal } from '../protocol/game.ts';
import { cellsOfRle } from './pieces.ts';
import { shifted } from './zones.ts';

export interface Lesson {
  /** Progress is stored by it, so it never changes. */
  id: string;
  title: string;
  /** It is a room's brief too. */
  text: string;
  hint: string;
  game: Game;
}

function challenge(
  goal: Goal,
  cells: number,
  generations: number,
  given?: [rle: string, x: number, y: number],
): Game {
  const game = { goal, cells, generations, seconds: 180, rounds: 1, side: 8 };
  return given ? { ...game, given: shifted(cellsOfRle(given[0]), { x: given[1], y: given[2] }) } : game;
}

export const COURSE: Lesson[] = [
  {
    id: 'one-step',
    title: 'One step',
    text: 'Each cell has eight neighbours. A live cell stays alive with two or three live neighbours, and an empty one comes alive with exactly three. Mark the cells that will be alive one step from now.',
    hint: 'Each end of the row has only one neighbour. Which empty cells touch all three?',
    game: challenge({ kind: 'predict' }, 8, 1, ['3o!', 2, 3]),
  },
  {
    id: 'crowding',
    title: 'Too crowded',
    text: 'A cell with four or more live neighbours dies. Mark the cells that will be alive one step from now.',
    hint: 'The middle cell has four neighbours, and each arm has three. Then look at the corners.',
    game: challenge({ kind: 'predict' }, 12, 1, ['bo$3o$bo!', 2, 2]),
  },
  {
    id: 'still-life',
    title: 'Stand still',
    text: 'A still life never changes: no cell dies, and none is born. Make one with up to four cells.',
    hint: 'Give every cell exactly three neighbours.',
    game: challenge({ kind: 'still-life' }, 4, 10),
  },
  {
    id: 'beehive',
    title: 'Grow a beehive',
    text: 'A beehive is a still life of six cells in a ring. You have only four. Find a shape that grows into one.',
    hint: 'Three in a row blink. What do four do?',
    game: challenge({ kind: 'becomes', apgcode: 'xs6_696' }, 4, 10),
  },
  {
    id: 'one-too-many',
    title: 'One too many',
    text: 'This block would last for ever. Add a single cell, so that everything dies.',
    hint: 'Let your cell touch one side of the block.',
    game: challenge({ kind: 'extinct' }, 1, 10, ['2o$2o!', 3, 3]),
  },
  {
    id: 'oscillator',
    title: 'Back and forth',
    text: 'An oscillator changes, and then comes back to its shape. Add up to four cells, so that the whole picture does.',
    hint: 'Try a second block that touches the first at one corner.',
    game: challenge({ kind: 'oscillator' }, 4, 20, ['2o$2o!', 2, 2]),
  },
  {
    id: 'growth',
    title: 'Three for one',
    text: 'Small shapes can spread. Place four cells that have grown into at least twelve by generation 12.',
    hint: 'One letter of the alphabet does it.',
    game: challenge({ kind: 'most-cells', least: 12 }, 4, 12),
  },
  {
    id: 'glider',
    title: 'Take off',
    text: 'A spaceship comes back to its shape in another place. Three cells of the smallest one are here. Add the other two.',
    hint: 'Put one just above an end of the row. The other goes two above its middle.',
    game: challenge({ kind: 'spaceship' }, 2, 24, ['3o!', 2, 4]),
  },
  {
    id: 'long-life',
    title: 'A thousand generations',
    text: 'Most small shapes settle at once. Find five cells that go on changing for at least 1,000 generations.',
    hint: 'Start with a column of three. Add a cell on the right of its top, and one on the left of its middle.',
    game: challenge({ kind: 'longest-life', least: 1000 }, 5, 150),
  },
  {
    id: 'stop-the-glider',
    title: 'Stop the glider',
    text: 'A glider is coming. Put up to four cells in its way, so that nothing at all is left.',
    hint: 'A block can do it. Run it, and move the block a cell at a time.',
    game: challenge({ kind: 'extinct' }, 4, 60, ['bo$2bo$3o!', -3, -3]),
  },
];
