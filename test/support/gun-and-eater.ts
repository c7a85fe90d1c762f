import { pictured } from './cell-lists.ts';
import type { Cell } from './plain-life.ts';

export const GOSPER_GUN =
  '24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!';
export const EATER = '2o$obo$2bo$2b2o!';

export function eaterAt(x: number, y: number): Cell[] {
  return pictured('oo/o.o/..o/..oo', x, y);
}
