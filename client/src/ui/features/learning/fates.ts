// What becomes of each cell in the next generation, and why.
import { Cells, countBits } from '@colife/shared/cells/cells.ts';
import { stateAt, WALL } from '@colife/shared/cells/states.ts';
import { type Box, isOnPlane, type Point, wrap } from '@colife/shared/cells/torus.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import { CENTRE, SHAPES } from '@colife/shared/rule/neighbourhood.ts';
import type { Rule } from '@colife/shared/rule/rule.ts';
import { storedTables } from '@colife/shared/rule/rule-table.ts';
import { counted } from '../../common/wording.ts';

/** The fates of a picture's cells within a box. The picture must hold one more cell all round. */
export class Fates {
  readonly births = new Cells();
  readonly deaths = new Cells();
  private readonly states: Uint8Array;
  private readonly table: Uint8Array;

  constructor(
    private readonly picture: Pick<Picture, 'size' | 'wrap' | 'tiles' | 'generation'>,
    private readonly rule: Rule,
    private readonly box: Box,
  ) {
    const { size, tiles, generation } = picture;
    const tables = storedTables(rule.table);
    this.table = tables[generation % tables.length];
    const stride = box.width + 2;
    this.states = new Uint8Array(stride * (box.height + 2)).map((_, at) => {
      const [x, y] = [box.x - 1 + (at % stride), box.y - 1 + Math.floor(at / stride)];
      if (!this.exists(x, y)) return 0;
      const [column, row] = [wrap(x, size[0]), wrap(y, size[1])];
      return rule.states > 2 ? stateAt(tiles, column, row) : Number(tiles.has(column, row));
    });
    for (let y = box.y; y < box.y + box.height; y++) {
      for (let x = box.x; x < box.x + box.width; x++) {
        const { lives, willLive } = this.fateOf(x, y);
        if (lives !== willLive) (lives ? this.deaths : this.births).add(wrap(x, size[0]), wrap(y, size[1]));
      }
    }
  }

  /** Such as "4 neighbours: dies". Null outside the box. */
  explain({ x, y }: Point): string | null {
    const { box, rule } = this;
    const isInside = x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
    if (!isInside || !this.exists(x, y)) return null;
    const { bits, lives, willLive, cause } = this.fateOf(x, y);
    const neighbours = counted(countBits(bits & SHAPES[rule.neighbourhood].mask), 'neighbour');
    const end = lives ? (willLive ? 'lives on' : 'dies') : willLive ? 'is born' : 'stays empty';
    return cause ?? `${neighbours}${rule.totalistic ? '' : ' in this shape'}: ${end}`;
  }

  private exists(x: number, y: number): boolean {
    return this.picture.wrap !== false || isOnPlane(x, y, this.picture.size);
  }

  private fateOf(x: number, y: number): { bits: number; lives: boolean; willLive: boolean; cause?: string } {
    const { box, states } = this;
    const isHistory = this.rule.family === 'history';
    const stride = box.width + 2;
    const corner = (y - box.y) * stride + x - box.x;
    let [bits, walls] = [0, 0];
    for (let bit = 0; bit < 9; bit++) {
      const state = states[corner + ((bit / 3) | 0) * stride + (bit % 3)];
      if (isHistory ? state & 1 : state === 1) bits |= 1 << bit;
      if (isHistory && state === WALL) walls |= 1 << bit;
    }
    const lives = (bits & CENTRE) !== 0;
    const ends = (cause: string): ReturnType<Fates['fateOf']> => ({ bits, lives, willLive: false, cause });
    if (walls & CENTRE) return ends('A wall: stays');
    if (lives && walls & SHAPES[this.rule.neighbourhood].mask) return ends('Beside a wall: dies');
    if (!isHistory && states[corner + stride + 1] > 1) return ends('Dying: fades, whatever its neighbours');
    return { bits, lives, willLive: this.table[bits] === 1 && this.exists(x, y) };
  }
}
