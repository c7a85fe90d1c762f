import type { JSX } from 'preact';
import { playerColour } from '../../../view/palette.ts';

const COLUMNS = 26;
const ROWS = 19;
/** A glider's four phases, as it flies down and to the right. */
const PHASES = ['.o./..o/ooo', 'o.o/.oo/.o.', '..o/o.o/.oo', 'o../.oo/oo.'];

function squares(picture: string, left: number, top: number): string {
  const square = (x: number, y: number): string => `M${left + x + 0.06} ${top + y + 0.06}h.88v.88h-.88z`;
  return picture
    .split('/')
    .flatMap((row, y) => [...row].map((cell, x) => (cell === 'o' ? square(x, y) : '')))
    .join('');
}

function Cursor({ x, y, colour }: { x: number; y: number; colour: number }): JSX.Element {
  return (
    <path class="art-cursor" d={`M${x} ${y}l1.3 .55l-.55 .2l-.2 .55z`} fill={playerColour(colour).fill} />
  );
}

/** A glider on its way, while two people draw beside it. */
export function GliderArt(): JSX.Element {
  const lines = (count: number, line: (at: number) => string): string =>
    Array.from({ length: count - 1 }, (_, at) => line(at + 1)).join('');
  return (
    <svg class="glider-art" viewBox={`0 0 ${COLUMNS} ${ROWS}`} aria-hidden="true">
      <path
        class="art-grid"
        d={lines(COLUMNS, (x) => `M${x} 0V${ROWS}`) + lines(ROWS, (y) => `M0 ${y}H${COLUMNS}`)}
      />
      {PHASES.map((phase, at) => (
        <path key={phase} d={squares(phase, 4 + at * 4, 2 + at * 4)} opacity={[0.16, 0.32, 0.58, 1][at]} />
      ))}
      <path d={squares('.oo./o..o/.oo.', 17, 3)} fill={playerColour(0).fill} />
      <Cursor x={20.7} y={4.7} colour={0} />
      <path d={squares('.ooo/ooo.', 4, 13)} fill={playerColour(1).fill} />
      <Cursor x={6.7} y={14.7} colour={1} />
    </svg>
  );
}
