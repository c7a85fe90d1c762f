import { printable } from '@colife/shared/quoted.ts';
import type { RoomReport } from '../store/oversight.ts';

type Column = [heading: string, side: 'padStart' | 'padEnd', cell: (room: RoomReport) => string];

function stateOf({ demo, running, keepRunning }: RoomReport): string {
  if (demo) return 'demo';
  return `${running ? 'running' : 'paused'}${keepRunning ? ', kept' : ''}`;
}

const COLUMNS: Column[] = [
  ['ID', 'padEnd', ({ id }) => id],
  ['MiB', 'padStart', ({ bytes }) => (bytes / 2 ** 20).toFixed(2)],
  ['CPU', 'padStart', ({ cpu }) => `${Math.round(cpu * 100)}%`],
  ['CPU SECONDS', 'padStart', ({ cpuSeconds }) => cpuSeconds.toFixed(0)],
  ['LAST VISIT (UTC)', 'padEnd', ({ visitedAt }) => iso(visitedAt).slice(0, 16).replace('T', ' ')],
  ['STATE', 'padEnd', stateOf],
  ['CREATOR', 'padEnd', ({ creator }) => creator ?? '-'],
  ['NAME', 'padEnd', ({ name }) => printable(name ?? '(damaged)')],
];

function iso(time: number): string {
  return new Date(time).toISOString();
}

export function roomsAsTable(rooms: RoomReport[]): string {
  if (rooms.length === 0) return 'There are no rooms.';
  const columns = COLUMNS.map(([heading, side, cell]) => {
    const cells = [heading, ...rooms.map(cell)];
    const width = cells.reduce((most, { length }) => Math.max(most, length), 0);
    return cells.map((text) => text[side](width));
  });
  const line = (_: string, index: number): string => columns.map((cells) => cells[index]).join('  ');
  return columns[0].map(line).join('\n').replace(/ +$/gm, '');
}

export function roomsAsJson(rooms: RoomReport[]): string {
  return JSON.stringify(
    rooms.map((room) => ({
      ...room,
      createdAt: iso(room.createdAt),
      visitedAt: iso(room.visitedAt),
    })),
  );
}
