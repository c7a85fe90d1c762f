import { execFile } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { scratchFolder } from './colife-process.ts';
import { outside } from './needs.ts';
import { type Cell, sortCells } from './plain-life.ts';

export const GOLLY_RULES: string = join(outside['golly patterns'] ?? '.', '../Rules/');

export interface GollyResult {
  /** With its grid suffix, as Golly spells it. */
  rule: string;
  generation: number;
  /** Row by row, in Golly's coordinates. */
  cells: Cell[];
  /** `x,y=state` for every cell of a multi-state file whose state is not 0, sorted. */
  states: string[];
}

/** What `bgolly` makes of a file by the given generation. Only macrocell keeps the position, so QuickLife's is lost. */
export async function runGolly(
  file: string | Uint8Array,
  generation: number,
  algorithm = 'HashLife',
): Promise<GollyResult> {
  const text = await gollyOutput(file, generation, algorithm);
  return algorithm === 'QuickLife' ? runGolly(text.replace(/, rule.*/, ''), 0) : readGollyMacrocell(text);
}

/** The file that it writes. A rule file that is given takes the place of Golly's own. */
export async function gollyOutput(
  file: string | Uint8Array,
  generation: number,
  algorithm: string,
  ruleFile?: string,
): Promise<string> {
  const folder = scratchFolder();
  try {
    const [input, output] = [
      join(folder, 'input'),
      join(folder, /QuickLife|Larger/.test(algorithm) ? 'output.rle' : 'output.mc'),
    ];
    writeFileSync(input, file);
    if (ruleFile) writeFileSync(join(folder, `${ruleFile.split(/\s/)[1]}.rule`), ruleFile);
    const rules = ruleFile ? `${folder}/` : GOLLY_RULES;
    const chosen = Buffer.from(file).includes('LifeHistory:') ? 'RuleLoader' : algorithm;
    const flags = ['-q', '-q', '-a', chosen, '-s', rules, '-m', String(generation), '-o', output];
    await promisify(execFile)(outside.bgolly ?? 'bgolly', [...flags, input]);
    return readFileSync(output, 'latin1');
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Our coordinates of cells in Golly's. */
export function fromGolly(cells: Cell[], size: readonly number[] | null): Cell[] {
  const [dx, dy] = (size ?? [0, 0]).map((side) => (side === 2 ** 32 ? 0 : Math.floor(side / 2)));
  return cells.map(([x, y]) => [x + dx, y + dy]);
}

/** Shares no code with the product's reader. */
function readGollyMacrocell(text: string): GollyResult {
  const nodes = ['', ...text.split('\n').filter((line) => /^[.*$\d]/.test(line))];
  const levelOf = (node: number): number => Number.parseInt(nodes[node], 10) || 3;
  const cells: Cell[] = [];
  const states: string[] = [];
  function expand(node: number, left: number, top: number): void {
    if (node === 0) return;
    if (!/^\d/.test(nodes[node])) {
      for (const [y, row] of nodes[node].split('$').entries()) {
        for (const star of row.matchAll(/\*/g)) cells.push([left + star.index, top + y]);
      }
      return;
    }
    const half = 2 ** (levelOf(node) - 1);
    for (const [quarter, child] of nodes[node].split(' ').slice(1).entries()) {
      const corner: Cell = [left + (quarter % 2) * half, top + Math.floor(quarter / 2) * half];
      if (half > 1) expand(Number(child), ...corner);
      else if (child !== '0') states.push(`${corner}=${child}`);
      // Of LifeHistory's states the odd ones live.
      if (half === 1 && Number(child) % 2 === 1) cells.push(corner);
    }
  }
  const root = nodes.length - 1;
  expand(root, -(2 ** (levelOf(root) - 1)), 1 - 2 ** (levelOf(root) - 1));
  return {
    rule: /^#R (.*)$/m.exec(text)?.[1] ?? '',
    generation: Number(/^#G (.*)$/m.exec(text)?.[1] ?? 0),
    cells: sortCells(cells),
    states: states.sort(),
  };
}

/** An RLE file's header, and a letter for each cell. It shares no code with the product's reader. */
export function contentsOfRle(rle: string): { header: string; cells: string } {
  const [header, ...body] = rle.replace(/^#.*\n/gm, '').split('\n');
  const items = body.join('').replaceAll('o', 'A').replaceAll('b', '.');
  return { header, cells: items.replace(/(\d+)([p-y]?\D)/g, (_, count, tag) => tag.repeat(count)) };
}
