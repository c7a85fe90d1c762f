// What becomes of each cell in the next generation, and why.
import { Cells } from '@colife/shared/cells/cells.ts';
import { stateAt } from '@colife/shared/cells/states.ts';
import { type Box, isOnPlane, type Point, wrap } from '@colife/shared/cells/torus.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import type { Fate } from '@colife/shared/rule/families/family.ts';
import { familyOf, type Rule } from '@colife/shared/rule/rule.ts';

/** The fates of a picture's cells within a box. The picture must also hold the rule's range all round. */
export class Fates {
  readonly births = new Cells();
  readonly deaths = new Cells();
  private readonly fateOf: (x: number, y: number) => Fate;

  constructor(
    private readonly picture: Pick<Picture, 'size' | 'wrap' | 'tiles' | 'generation'>,
    rule: Rule,
    private readonly box: Box,
  ) {
    const { size, tiles, generation } = picture;
    const [left, top, stride] = [box.x - rule.range, box.y - rule.range, box.width + 2 * rule.range];
    const states = new Uint8Array(stride * (box.height + 2 * rule.range)).map((_, at) => {
      const [x, y] = [left + (at % stride), top + Math.floor(at / stride)];
      if (!this.exists(x, y)) return 0;
      const [column, row] = [wrap(x, size[0]), wrap(y, size[1])];
      return rule.states > 2 ? stateAt(tiles, column, row) : Number(tiles.has(column, row));
    });
    const fates = familyOf(rule).fates(rule, generation);
    this.fateOf = (x, y) => fates((dx, dy) => states[(y + dy - top) * stride + x + dx - left]);
    for (let y = box.y; y < box.y + box.height; y++) {
      for (let x = box.x; x < box.x + box.width; x++) {
        const { lives, willLive } = this.fateOf(x, y);
        if (lives === willLive || !this.exists(x, y)) continue;
        (lives ? this.deaths : this.births).add(wrap(x, size[0]), wrap(y, size[1]));
      }
    }
  }

  /** Such as "4 neighbours: dies". Null outside the box. */
  explain({ x, y }: Point): string | null {
    const { box } = this;
    const isInside = x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
    return isInside && this.exists(x, y) ? this.fateOf(x, y).explain() : null;
  }

  private exists(x: number, y: number): boolean {
    return this.picture.wrap !== false || isOnPlane(x, y, this.picture.size);
  }
}
