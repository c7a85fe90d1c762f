import { seededRandom } from './seeded-random.ts';

/** An RLE file of a square in which 47% of the cells live, which suits rules like Bosco's. It is always the same. */
export function soupFile(rule: string, side: number): string {
  const random = seededRandom(side);
  const row = (): string => Array.from({ length: side }, () => (random() < 0.47 ? 'o' : 'b')).join('');
  return `x = ${side}, y = ${side}, rule = ${rule}\n${Array.from({ length: side }, row).join('$\n')}!\n`;
}
