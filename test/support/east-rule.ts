/** State 1 stands still, and state 2 moves east until it meets something. */
export function eastRule(name = 'East', remark = 'Sparks fly east.'): string {
  return `@RULE ${name}
${remark}
@TABLE
n_states:3
neighborhood:oneDimensional
symmetries:none
var any={0,1,2}
0,2,any,2
2,any,0,0
@NAMES
1 Stone
2 Spark
@COLORS
1 0 160 80
2 255 0 128
@ICONS
diamonds
`;
}

export const EAST_RLE = 'x = 5, y = 1, rule = East\nB3.A!\n';
