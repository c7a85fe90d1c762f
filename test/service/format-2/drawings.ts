import { pictured } from '../../support/cell-lists.ts';

/** What make.ts draws, and the test expects. */
export const DRAWINGS = {
  glider: pictured('.o./..o/ooo', 3, 3),
  block: pictured('oo/oo', 50, 30),
  pentomino: pictured('.oo/oo./.o.', 10, 10),
  acorn: pictured('.o...../...o.../oo..ooo', 13, 12),
  blinker: pictured('ooo', 52, 32),
  scribble: pictured('ooooo', 9, 9),
  late: pictured('oo/oo', 30, 40),
  wall: pictured('o/o/o', 14, 10),
  corner: pictured('ooo/oo.', 0, 0),
};
