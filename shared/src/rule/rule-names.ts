export const NAMED_RULES: readonly { name: string; rule: string; aliases?: string[] }[] = [
  {
    name: "Conway's Life",
    rule: 'B3/S23',
    aliases: ['Life', 'Conway', 'Conway Life', 'Game of Life', "Conway's Game of Life"],
  },
  { name: 'HighLife', rule: 'B36/S23' },
  { name: 'Seeds', rule: 'B2/S' },
  { name: 'Day & Night', rule: 'B3678/S34678', aliases: ['Day and Night'] },
  { name: 'Life without Death', rule: 'B3/S012345678', aliases: ['Flakes'] },
  { name: 'Diamoeba', rule: 'B35678/S5678' },
  { name: 'Replicator', rule: 'B1357/S1357' },
  { name: 'Morley', rule: 'B368/S245', aliases: ['Move'] },
  { name: '2x2', rule: 'B36/S125' },
  { name: '34 Life', rule: 'B34/S34' },
  { name: 'Anneal', rule: 'B4678/S35678' },
  { name: 'Coral', rule: 'B3/S45678' },
  { name: 'DryLife', rule: 'B37/S23' },
  { name: 'Maze', rule: 'B3/S12345' },
  { name: 'Pedestrian Life', rule: 'B38/S23' },
  { name: 'tlife', rule: 'B3/S2-i34q' },
  { name: 'LeapLife', rule: 'B2n3/S23-q' },
  { name: 'Amoeba', rule: 'B357/S1358' },
  { name: 'Assimilation', rule: 'B345/S4567' },
  { name: 'Coagulations', rule: 'B378/S235678' },
  { name: 'DotLife', rule: 'B3/S023' },
  { name: 'EightLife', rule: 'B3/S238', aliases: ['Pulsar Life'] },
  { name: 'Flock', rule: 'B3/S12' },
  { name: 'Fredkin', rule: 'B1357/S02468', aliases: ['Replicator 2'] },
  { name: 'Gnarl', rule: 'B1/S1' },
  { name: 'HoneyLife', rule: 'B38/S238' },
  { name: 'Live Free or Die', rule: 'B2/S0' },
  { name: 'LongLife', rule: 'B345/S5' },
  { name: 'LowDeath', rule: 'B368/S238' },
  { name: 'Majority', rule: 'B45678/S5678' },
  { name: 'Mazectric', rule: 'B3/S1234' },
  { name: 'Pseudo Life', rule: 'B357/S238' },
  { name: 'Serviettes', rule: 'B234/S', aliases: ['Persian Rug'] },
  { name: 'Stains', rule: 'B3678/S235678' },
  { name: 'Vote', rule: 'B5678/S45678' },
  { name: 'Walled Cities', rule: 'B45678/S2345' },
  { name: 'Hexagonal Life', rule: 'B2/S34H' },
  { name: 'Just Friends', rule: 'B2-a/S12' },
  { name: 'Snowflakes', rule: 'B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e' },
  { name: 'tDryLife', rule: 'B37/S2-i34q' },
  { name: 'tHighLife', rule: 'B36/S2-i34q' },
  { name: 'Salad', rule: 'B2i34c/S2-i3' },
  { name: "Brian's Brain", rule: '/2/3' },
  { name: 'Star Wars', rule: '345/2/4' },
  { name: 'Banners', rule: '2367/3457/5' },
  { name: 'BelZhab', rule: '23/23/8' },
  { name: 'Bloomerang', rule: '234/34678/24' },
  { name: 'Bombers', rule: '345/24/25' },
  { name: 'Brain 6', rule: '6/246/3' },
  { name: 'Burst', rule: '0235678/3468/9' },
  { name: 'Caterpillars', rule: '124567/378/4' },
  { name: 'Cooties', rule: '23/2/8' },
  { name: 'Ebb & Flow', rule: '012478/36/18', aliases: ['Ebb and Flow'] },
  { name: 'Faders', rule: '2/2/25' },
  { name: 'Fireworks', rule: '2/13/21' },
  { name: 'Frogs', rule: '12/34/3' },
  { name: 'Frozen Spirals', rule: '356/23/6' },
  { name: 'Lava', rule: '12345/45678/8' },
  { name: 'Lines', rule: '012345/458/3' },
  { name: 'Living on the Edge', rule: '345/3/6' },
  { name: 'Meteor Guns', rule: '01245678/3/8' },
  { name: 'Nova', rule: '45678/2478/25' },
  { name: 'Prairie on Fire', rule: '345/34/6' },
  { name: 'RainZha', rule: '2/23/8' },
  { name: 'SediMental', rule: '45678/25678/4' },
  { name: 'Spirals', rule: '2/234/5' },
  { name: 'Sticks', rule: '3456/2/6' },
  { name: 'Swirl', rule: '23/34/8' },
  { name: 'Transers', rule: '345/26/5' },
  { name: 'Wanderers', rule: '345/34678/5' },
  { name: 'Worms', rule: '3467/25/6' },
  { name: 'Xtasy', rule: '1456/2356/16' },
  { name: 'AntiLife', rule: 'B0123478/S01234678' },
  { name: 'InverseLife', rule: 'B012345678/S34678' },
  { name: 'Invertamaze', rule: 'B028/S0124' },
  { name: 'Neon Blobs', rule: 'B08/S4' },
];

/** Signs such as `+` and a final `-` tell rules apart: neither Conway++ nor Conway-- is Life. */
function bare(name: string): string {
  return name
    .toLowerCase()
    .replace(/(?!\p{Pd})[\p{P}\p{C}\s`´ʼ]/gu, '')
    .replace(/\p{Pd}(?=[a-z\d])/gu, '');
}

const RULES_BY_NAME = new Map(
  NAMED_RULES.flatMap(({ name, rule, aliases = [] }) => [name, ...aliases].map((each) => [bare(each), rule])),
);

/** The rule that goes by this name, whatever its case, spaces and punctuation. */
export function ruleNamed(text: string): string | undefined {
  return RULES_BY_NAME.get(bare(text));
}
