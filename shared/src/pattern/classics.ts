import { CIRCUIT_PARTS, type Entry, GLIDER, HERSCHEL, type Input } from './circuit-parts.ts';

export interface Classic {
  name: string;
  category: string;
  description: string;
  /** What else people call it. */
  aliases: string[];
  /** The body of an RLE file, under B3/S23. */
  rle: string;
  /** Of a part of a circuit. */
  input?: Input;
}

const ALIASES: Record<string, string[]> = {
  'Eater 1': ['Fishhook'],
  'Eater 5': ['Tub-with-tail eater', 'TWIT'],
  Pentadecathlon: ['PD'],
  'Figure eight': ['Figure 8'],
  'Lightweight spaceship': ['LWSS'],
  'Middleweight spaceship': ['MWSS'],
  'Heavyweight spaceship': ['HWSS'],
  'Gosper glider gun': ['GGG'],
  'R-pentomino': ['F-pentomino'],
};

// The tests read the figures in these descriptions and check them by running each object.
const BY_CATEGORY: Record<string, Entry[]> = {
  'Still lifes': [
    ['Block', 'Four cells in a square, and the thing most often left when the dust settles.', '2o$2o!'],
    ['Beehive', 'A ring of six cells. They often turn up four at a time.', 'b2o$o2bo$b2o!'],
    ['Loaf', 'Seven cells round a three-cell hollow.', 'b2o$o2bo$bobo$2bo!'],
    ['Boat', 'Five cells: a tub with one corner filled in.', '2o$obo$bo!'],
    ['Tub', 'Four cells that touch only at their corners.', 'bo$obo$bo!'],
    ['Ship', 'Six cells: a tub with two opposite corners filled in.', '2o$obo$b2o!'],
    ['Pond', 'A round ring of eight cells.', 'b2o$o2bo$o2bo$b2o!'],
    ['Snake', 'Six cells in two rows, rarely seen unless someone draws it.', '2obo$ob2o!'],
    [
      'Eater 1',
      'Seven cells in a hook. It swallows a glider that comes in from the top left, and mends itself.',
      '2o$obo$2bo$2b2o!',
      { rle: GLIDER, x: -8, y: -8 },
    ],
  ],
  Oscillators: [
    ['Blinker', 'Three cells that swing between a row and a column, with period 2.', '3o!'],
    ['Toad', 'Two offset rows that puff out and in, with period 2.', 'b3o$3o!'],
    ['Beacon', 'Two blocks whose inner corners flash, with period 2.', '2o$2o$2b2o$2b2o!'],
    ['Clock', 'Six cells that seem to rock about their centre, with period 2.', '2bo$obo$bobo$bo!'],
    [
      'Pulsar',
      'A large flower with all the symmetry of a square, and period 3.',
      '2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!',
    ],
    ['Mold', 'A loaf with a flicker growing on one side, with period 4.', '3b2o$2bo2bo$o2bobo$4bo$ob2o$bo!'],
    ['Octagon 2', 'A ring that breathes, with period 5.', '3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o!'],
    [
      'Unix',
      'Two blocks that keep a small fire between them, with period 6.',
      'b2o$b2o2$bo$obo$o2bo2b2o$4bob2o$2b2o!',
    ],
    [
      'Figure eight',
      'Two squares of nine that burst and form again, with period 8.',
      '3o$3o$3o$3b3o$3b3o$3b3o!',
    ],
    [
      "Kok's galaxy",
      'Four arms that wind in and out, with period 8.',
      '6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!',
    ],
    [
      'Tumbler',
      'Two mirrored halves that turn each other upside down and back, with period 14.',
      'bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!',
    ],
    [
      'Pentadecathlon',
      'What a row of ten cells becomes. It stretches and shrinks with period 15.',
      '2bo4bo$2ob4ob2o$2bo4bo!',
    ],
    [
      'Queen bee shuttle',
      'A bee that flies to and fro between two blocks, with period 30.',
      '9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!',
    ],
    [
      'Twin bees shuttle',
      'A mirrored pair that blocks send back and forth, with period 46.',
      '17b2o$2o15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo$2o15bobo$17b2o!',
    ],
  ],
  Spaceships: [
    [
      'Glider',
      'Five cells that carry signals in most large machines. It moves at c/4 diagonal, with period 4.',
      'bo$2bo$3o!',
    ],
    [
      'Lightweight spaceship',
      'The smallest of three siblings. It moves at c/2 orthogonal, with period 4.',
      'bo2bo$o$o3bo$4o!',
    ],
    [
      'Middleweight spaceship',
      'One cell longer than the lightweight. It moves at c/2 orthogonal, with period 4.',
      '3bo$bo3bo$o$o4bo$5o!',
    ],
    [
      'Heavyweight spaceship',
      'Two cells longer than the lightweight. It moves at c/2 orthogonal, with period 4.',
      '3b2o$bo4bo$o$o5bo$6o!',
    ],
    [
      'Loafer',
      'It idles along with a loaf in front. It moves at c/7 orthogonal, with period 7.',
      'b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!',
    ],
    [
      'Copperhead',
      'Slow and symmetric, with a block for a tail. It moves at c/10 orthogonal, with period 10.',
      'b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!',
    ],
    [
      'Weekender',
      'Wide, with two feelers ahead. It moves at 2c/7 orthogonal, with period 7.',
      'bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o!',
    ],
    [
      'Schick engine',
      'Two lightweights that tow a pulsing cloud. It moves at c/2 orthogonal, with period 12.',
      'bo2bo$o$o3bo$4o9b2o$6b3o5b2o$6b2ob2o6b3o$6b3o5b2o$4o9b2o$o3bo$o$bo2bo!',
    ],
  ],
  Guns: [
    [
      'Gosper glider gun',
      'Two queen bees that collide to make a glider every 30 generations.',
      '24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!',
    ],
    [
      'Simkin glider gun',
      'A spark that blocks pass round a loop, letting out a glider every 120 generations.',
      '2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!',
    ],
  ],
  Puffers: [
    [
      'Blinker puffer',
      'It runs at half the speed of light and drops a blinker every 8 generations.',
      '3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!',
    ],
    [
      'Puffer train',
      'Two lightweights escort an engine at half the speed of light. Its smoky trail repeats every 140 generations.',
      '3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!',
    ],
    [
      'Switch engine seed',
      'Ten cells that turn into an engine which crawls off for ever, laying four blocks every 144 generations.',
      '6bo$4bob2o$4bobo$4bo$2bo$obo!',
    ],
  ],
  Methuselahs: [
    ['R-pentomino', 'Five cells that settle after 1,103 generations, with 116 alive.', 'b2o$2o$bo!'],
    ['B-heptomino', 'Seven cells that settle after 148 generations, with 28 alive.', 'ob2o$3o$bo!'],
    ['Pi-heptomino', 'Seven cells that settle after 173 generations, with 55 alive.', '3o$obo$obo!'],
    ['Thunderbird', 'Six cells that settle after 243 generations, with 46 alive.', '3o2$bo$bo$bo!'],
    [
      'Herschel',
      'Seven cells that settle after 128 generations, with 24 alive. Conduits carry it.',
      HERSCHEL,
    ],
    ['Century', 'Six cells that settle after 103 generations, with 15 alive.', '2b2o$3o$bo!'],
    ['Stairstep hexomino', 'Six cells that settle after 63 generations, with 16 alive.', '2b2o$b2o$2o!'],
    [
      'Switch engine',
      'Eight cells that settle after 3,911 generations, with 842 alive.',
      'bobo$o$bo2bo$3b3o!',
    ],
    ['Diehard', 'Seven cells that vanish after 130 generations.', '6bo$2o$bo3b3o!'],
    ['Acorn', 'Seven cells that settle after 5,206 generations, with 633 alive.', 'bo$3bo$2o2b3o!'],
    ['Rabbits', 'Nine cells that settle after 17,331 generations, with 1,744 alive.', 'o3b3o$3o2bo$bo!'],
    [
      'Lidka',
      'Thirteen cells that settle after 29,055 generations, with 1,625 alive.',
      '10b3o2$11b2obo$12bobo$14bo2$bo$obo$bo!',
    ],
  ],
  ...CIRCUIT_PARTS,
};

/** Small, well-known objects of Conway's Life. */
export const CLASSICS: readonly Classic[] = Object.entries(BY_CATEGORY).flatMap(([category, entries]) =>
  entries.map(([name, description, rle, input]) => ({
    name,
    category,
    description,
    aliases: ALIASES[name] ?? [],
    rle,
    ...(input && { input }),
  })),
);
