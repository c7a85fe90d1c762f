// Rule files that need no file. Their names and the numbers of their states are Golly's, so patterns pass both ways.

/** Eight variables of the same states, since one that comes twice in a transition would have to be equal. */
function variables(prefix: string, states: number[]): { lines: string; names: string[] } {
  const names = [...'12345678'].map((digit) => prefix + digit);
  return { lines: names.map((name) => `var ${name}={${states}}`).join('\n'), names };
}

function wireWorld(): string {
  const [any, calm] = [variables('any', [0, 1, 2, 3]), variables('calm', [0, 2, 3])];
  return `@RULE WireWorld
A head becomes a tail, and a tail becomes wire. Wire becomes a head if one or two of the 8 cells around it are heads.
@TABLE
n_states:4
neighborhood:Moore
symmetries:permute
${any.lines}
${calm.lines}
1,${any.names},2
2,${any.names},3
3,1,any1,${calm.names.slice(2)},1
@NAMES
1 Head
2 Tail
3 Wire
@COLORS
1 90 200 255
2 255 96 80
3 184 140 60
`;
}

const WAYS = ['north', 'east', 'south', 'west'];

/** States 0 and 1 are bare squares. An ant is 2 + the way that it faces on square 0, and 6 + that on square 1. */
function langtonsAnt(): string {
  const all = Array.from({ length: 10 }, (_, state) => state);
  const ants = all.slice(2);
  const wayTaken = (ant: number): number => (ant - 2 + (ant < 6 ? 1 : 3)) % 4;
  const lines = WAYS.flatMap((way, side) => {
    const comes = (state: number): boolean => state > 1 && wayTaken(state) === (side + 2) % 4;
    return [
      `var from_${way}={${all.filter(comes)}}`,
      `var none_${way}={${all.filter((state) => !comes(state))}}`,
    ];
  });
  for (const square of [0, 1]) {
    // An ant flips the square that it leaves.
    lines.push(`var to_${square}={${square},${ants.filter((ant) => ant < 6 === (square === 1))}}`);
    for (const [side, way] of WAYS.entries()) {
      const around = WAYS.map((each) => `${each === way ? 'from' : 'none'}_${each}`);
      lines.push(`to_${square},${around},${2 + 4 * square + ((side + 2) % 4)}`);
    }
    lines.push(`to_${square},any1,any2,any3,any4,${square}`);
  }
  return `@RULE Langtons-Ant
An ant turns right on an empty square and left on a filled one, flips that square, and steps forward. Ants that step onto the same square vanish.
@TABLE
n_states:10
neighborhood:vonNeumann
symmetries:none
${variables('any', all).lines}
${lines.join('\n')}
@NAMES
1 Filled
${ants.map((ant) => `${ant} Ant facing ${WAYS[(ant - 2) % 4]}, on ${ant < 6 ? 'empty' : 'filled'}`).join('\n')}
@COLORS
${ants.map((ant) => `${ant} 255 ${ant < 6 ? '80 60' : '160 40'}`).join('\n')}
@ICONS
XPM
"7 63 2 1"
". c #000000"
"A c #FFFFFF"
${all.slice(1).flatMap(iconOf).join('\n')}
`;
}

/** An arrowhead for an ant, and a full square otherwise. */
function iconOf(state: number): string[] {
  const places = [-3, -2, -1, 0, 1, 2, 3];
  const isSet = (x: number, y: number): boolean => {
    const [back, aside] = [
      [y, x],
      [-x, y],
      [-y, x],
      [x, y],
    ][(state + 2) % 4];
    return state === 1 || 2 * Math.abs(aside) <= back + 3;
  };
  return places.map((y) => `"${places.map((x) => (isSet(x, y) ? 'A' : '.')).join('')}"`);
}

export const BUILT_IN: ReadonlyMap<string, () => string> = new Map([
  ['WireWorld', wireWorld],
  ['Langtons-Ant', langtonsAnt],
]);
