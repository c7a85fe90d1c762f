// The small, well-known parts that circuits are made of. The tests run each with its input.

/** What a part takes, as it lies on its way in. Its place counts from the part's corner. */
export interface Input {
  rle: string;
  x: number;
  y: number;
  /** If a Herschel comes out, the generations until it is whole. */
  herschelAfter?: number;
}

export type Entry = [name: string, description: string, rle: string, input?: Input];

export const GLIDER = 'bo$2bo$3o!';
export const HERSCHEL = 'o$obo$3o$2bo!';

export const CIRCUIT_PARTS: Record<string, Entry[]> = {
  Reflectors: [
    [
      'Snark',
      'It stands still and turns a glider by 90 degrees, as often as once in 43 generations.',
      '6b2o3b2o$6b2o2bob3o$10bo4bo$6b4ob2o2bo$6bo2bobobob2o$9bobobobo$10b2obobo$14bo2$2o$bo7b2o$bobo5b2o$2b2o7$12b2o$12bo$13b3o$15bo!',
      { rle: 'b2o$obo$2bo!', x: 2, y: 20 },
    ],
    [
      'Rectifier',
      'It stands still and turns a glider by 180 degrees, as often as once in 106 generations.',
      '11bo$10bobo$10bobo$11bo12$20b2o$20b2o2$2b2o$bobo$bo$2o$31b2o$30bo2bo2b2o$30bobo4bo$11b2o18bo5bob2o$10bobo21b2obobo$10bo23bo2bo2bo$9b2o20bo4bo2b2o$31b5o2$33b2obo$33bob2o!',
      { rle: '2bo$obo$b2o!', x: -3, y: -4 },
    ],
    [
      'Bouncer',
      'A figure eight helps it turn a glider by 90 degrees. The glider must keep time with period 8.',
      '13b2o$9b2o2b2o$8bobo$9bo$5bo$4bobo4b2o$3bo3bo3bo$2bo3bo5b3o$bo3bo8bo$o3bo$bobo$2bo!',
      { rle: 'bo$o$3o!', x: 15, y: -10 },
    ],
    [
      'Bumper',
      'A loaf and a spark turn a glider by 90 degrees. The glider must keep time with period 8.',
      '8b2o$b2o4bo2bo$b2o5bobo$b2o6bo$2bo$bobo9b2o$2obo9bo$14b3o$16bo$b2o$b2o!',
      { rle: 'o$obo$2o!', x: 20, y: -14 },
    ],
    [
      'Buckaroo',
      'A queen bee nudges a glider by 90 degrees. The glider must keep time with period 30.',
      '10bo$8bobo$7bobo$6bo2bo11b2o$7bobo11b2o$2b2o4bobo$bobo6bo$bo$2o!',
      { rle: '2bo$obo$b2o!', x: -16, y: -18 },
    ],
  ],
  Eaters: [
    [
      'Eater 2',
      'Its block swallows a glider from the top left, and grows back.',
      '2obo$2ob3o$6bo$2ob3o$bobo$bobo$2bo!',
      { rle: GLIDER, x: -7, y: -6 },
    ],
    [
      'Eater 5',
      'A tub with a tail, and a block. It swallows a glider with its edge, so it fits beside other lanes.',
      '7b2o$3bo3b2o$2bobo$bobo$bo$2o!',
      { rle: GLIDER, x: -3, y: -8 },
    ],
  ],
  Conduits: [
    [
      'Syringe',
      'It makes a Herschel of a glider.',
      '18bo$16b3o$15bo$15b2o$2o$bo$bob2o$2bo2bo$3b2o$18b2o$18b2o4$27bo3b2o$26bobo3bo$25bobo3bo$21b2obobo3bo$21b2obo2b4obo$25bobo3bobo$21b2ob2o2bo2bobo$22bobo2b2o3bo$10b2o10bobo$10b2o11bo!',
      { rle: GLIDER, x: 3, y: -3, herschelAfter: 127 },
    ],
    [
      'R64',
      'Four blocks that turn a Herschel to the right in 64 generations.',
      '2o$2o5b2o$7b2o3$5b2o$5b2o$11b2o$11b2o!',
      { rle: HERSCHEL, x: -9, y: 12, herschelAfter: 64 },
    ],
    [
      'Fx77',
      'It carries a Herschel forward and mirrors it, in 77 generations.',
      'o$3o$3bo$2b2o11b2o$15b2o15$16b2o$16bobo$18bo$18b2o!',
      { rle: HERSCHEL, x: 1, y: 10, herschelAfter: 77 },
    ],
    [
      'L112',
      'It turns a Herschel to the left in 112 generations.',
      '13b2o$13b2o$4b2o$4bo2bo$2o4b2o$bo20b2o$bobo18bo$2b2o16bobo$20b2o11$14b2o$14b2o2b2o$18bobo$20bo$20b2o!',
      { rle: HERSCHEL, x: 2, y: 14, herschelAfter: 112 },
    ],
    [
      'F117',
      'It carries a Herschel forward in 117 generations.',
      '22b2o$23bo$10bo11bo$10b3o9b2o$13bo$2o10b2o$bo$bobo$2b2o$25b2o$25b2o8$16b2o$16bo$17b3o$19bo!',
      { rle: HERSCHEL, x: 2, y: 15, herschelAfter: 117 },
    ],
    [
      'MWSS to glider',
      'It takes a middleweight spaceship, and sends a glider back at 135 degrees.',
      '2o$obob2obo$2bobob2o$2b2o3$5b2o$5b2o!',
      { rle: 'b5o$o4bo$5bo$o3bo$2bo!', x: -18, y: 6 },
    ],
  ],
};
