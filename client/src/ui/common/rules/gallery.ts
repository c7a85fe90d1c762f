/** The rules on show, by family: a name that `parseRule` reads, a line about it, and cells to play in place of a soup. */
export const GALLERY: Record<string, [name: string, line: string, rle?: string][]> = {
  'Two states': [
    ["Conway's Life", 'Gliders, guns, and soups that settle into ash.'],
    ['HighLife', 'Much like Life, with a small pattern that copies itself.'],
    ['Day & Night', 'Live and dead regions behave alike.'],
    ['Seeds', 'Every cell dies at once, yet nearly everything explodes.'],
    ['Life without Death', 'Nothing dies, and ladders shoot out of the blots.'],
    ['Morley', 'Calms down quickly, and has many spaceships.'],
    ['2x2', 'Patterns of 2 by 2 blocks stay made of them.'],
    ['Diamoeba', 'Solid diamonds with restless edges.'],
    ['Replicator', 'Every pattern turns into copies of itself.'],
    ['Maze', 'Grows corridors, which then stand still.'],
    ['Coral', 'Creeps outward in a slow, branching crust.'],
    ['Anneal', 'Noise melts into smooth blobs.'],
  ],
  'Where the neighbours lie matters': [
    ['tlife', 'A calmer Life, in which the T-tetromino is a spaceship.'],
    ['Just Friends', 'Two neighbours give birth, unless they lie side by side.'],
    ['Snowflakes', 'Rich in guns and small reflectors.'],
    ['Hexagonal Life', 'Six neighbours, as on a honeycomb.'],
  ],
  'Generations: cells fade before they are gone': [
    ["Brian's Brain", 'Cells fire once and rest once. Spaceships everywhere.'],
    ['Star Wars', 'Fortresses that trade streams of shots.'],
    ['Frogs', 'Small creatures that hop about.'],
    ['Sticks', 'Straight lines, with sparks that run along them.'],
    ['Spirals', 'Waves that curl up.'],
    ['BelZhab', 'Ripples, like those of a chemical reaction.'],
    ['Bombers', 'Ships with long, fading trails.'],
    ['Fireworks', 'Bursts that glow and fade.'],
    ['Lava', 'Spreads in a thick, churning flow.'],
  ],
  'Larger than Life: cells see further': [
    [
      "Bosco's rule",
      'Each cell counts 120 neighbours. Hollow bugs crawl about.',
      '11$4b3o$2b6o$9o$5o3b2o$5o4bo$5o4bo$5o3b2o$9o$2b6o$4b3o!',
    ],
  ],
  'Rule files: wires and creatures': [
    [
      'WireWorld',
      'Electrons run along wires, and through logic gates.',
      '.BA4C$C6.12C$.6C12.C$19.C$.6C12.C$C6.12C$.6C!',
    ],
    ["Langton's ant", 'It turns, flips a square and walks on. In the end it builds a road.', '8$3.B12.D!'],
  ],
  'History, and living space': [
    ['LifeHistory', 'Life that leaves a trail, with marks and walls.'],
    ['B36/S23History', 'HighLife with trails, marks and walls.'],
    [
      'LifeSuper',
      'Life with 26 states: three kinds of trail, none at all, and labels.',
      '4$5.I6.Q$6.I6.Q$4.3I4.3Q8$5.K$6.K$4.3K!',
    ],
    ['AntiLife', 'Life with live and dead swapped. The holes are shown.'],
  ],
};
