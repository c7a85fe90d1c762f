import { randomUUID } from 'node:crypto';
import {
  accessSync,
  constants,
  existsSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { formatLoss, formatPattern, type PatternFormat } from '@colife/shared/pattern/format-pattern.ts';
import type { Pattern } from '@colife/shared/pattern/pattern.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import type { OutputFile } from './output-file.ts';
import { fileRefusal } from './report.ts';

/** Refuses now what would otherwise fail only after a long run. */
export function checkOutput({ path }: OutputFile): void {
  try {
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) {
      throw new Refusal('bad-request', `Cannot write ${path}: it is not a regular file.`);
    }
    if (existsSync(path)) accessSync(path, constants.W_OK);
    accessSync(`${dirname(targetOf(path))}/.`, constants.W_OK);
  } catch (error) {
    throw fileRefusal(error, `write ${path}`);
  }
}

/** Gives a warning if the format cannot hold all that the pattern's future depends on. */
export async function writeOutput(
  { path, format, gzip }: OutputFile & { format: PatternFormat | 'png' },
  pattern: Pattern,
): Promise<string | null> {
  if (format === 'png') {
    const { patternToPng } = await import('@colife/shared/pattern/picture.ts');
    replaceFile(path, patternToPng(pattern));
    return null;
  }
  const text = formatPattern(pattern, format);
  replaceFile(path, gzip ? gzipSync(text) : text);
  return formatLoss(pattern, format);
}

/** Whatever fails, the path holds either its old content or all of the new. */
export function replaceFile(path: string, content: string | Uint8Array): void {
  const target = targetOf(path);
  const temporary = join(dirname(target), `.colife-${randomUUID()}.tmp`);
  try {
    const mode = statSync(target, { throwIfNoEntry: false })?.mode;
    writeFileSync(temporary, content, { flag: 'wx', mode, flush: true });
    renameSync(temporary, target);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw fileRefusal(error, `write ${path}`);
  }
}

/** A link stays a link: the file that it points to is replaced. */
function targetOf(path: string): string {
  return existsSync(path) ? realpathSync(path) : path;
}
