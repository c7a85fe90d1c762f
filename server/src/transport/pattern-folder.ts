import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, join, sep } from 'node:path';
import { FORMAT_EXTENSIONS, READ_ONLY_EXTENSIONS } from '@colife/shared/pattern/format-extensions.ts';
import type { RuleFinder } from '@colife/shared/pattern/rule-files.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { glanceAtPattern } from './pattern-glance.ts';

export interface PatternFile {
  /** From the folder, with forward slashes. */
  path: string;
  name: string;
  bytes: number;
  /** Why it cannot be opened, if its beginning shows that. */
  problem?: string;
}

const EXTENSION = new RegExp(
  `\\.(${[...Object.keys(FORMAT_EXTENSIONS), ...READ_ONLY_EXTENSIONS].join('|')})(\\.gz)?$`,
  'i',
);
const MOST_FILES = 20_000;
const LISTING_LIFETIME_MS = 10_000;
/** The files that one listing has no time to glance at are left to the next. */
const GLANCING_MS = 3000;

/** The folder of `--patterns`. Only its pattern files are shown, and nothing hidden or outside it. */
export class PatternFolder {
  private listing?: { files: Promise<PatternFile[]>; madeAt: number };
  /** By path. A file is glanced at again when its length changes. */
  private readonly glanced = new Map<string, PatternFile>();

  /** `root` has no links in it, and ends with a separator. */
  private constructor(
    private readonly root: string,
    private readonly ruleFile: RuleFinder,
  ) {}

  static async open(folder: string, ruleFile: RuleFinder): Promise<PatternFolder> {
    const root = await realpath(folder).catch(() => null);
    if (root === null || !(await stat(root)).isDirectory()) {
      throw new Refusal('not-found', `There is no folder of patterns at ${folder}.`);
    }
    return new PatternFolder(join(root, sep), ruleFile);
  }

  list(): Promise<PatternFile[]> {
    if (!this.listing || performance.now() - this.listing.madeAt > LISTING_LIFETIME_MS) {
      const files = this.collect('', []).then((found) =>
        this.withProblems(found.sort((a, b) => (a.path < b.path ? -1 : 1))),
      );
      this.listing = { files, madeAt: performance.now() };
    }
    return this.listing.files;
  }

  /** Where the file really is, once every link has been followed; null unless it may be served. */
  async resolve(path: string): Promise<{ file: string; bytes: number } | null> {
    if (!isShown(path.split(/[/\\]/))) return null;
    try {
      const file = await realpath(join(this.root, path));
      if (!file.startsWith(this.root) || !isShown(file.slice(this.root.length).split(sep))) return null;
      const status = await stat(file);
      return status.isFile() ? { file, bytes: status.size } : null;
    } catch {
      return null;
    }
  }

  private async withProblems(files: PatternFile[]): Promise<PatternFile[]> {
    const deadline = performance.now() + GLANCING_MS;
    for (const file of files) {
      if (this.glanced.get(file.path)?.bytes === file.bytes || performance.now() > deadline) continue;
      const problem = await glanceAtPattern(join(this.root, file.path), this.ruleFile);
      this.glanced.set(file.path, { ...file, ...(problem && { problem }) });
    }
    return files.map((file) => ({ ...this.glanced.get(file.path), ...file }));
  }

  /** Links to folders are not followed, since they can form a loop. */
  private async collect(prefix: string, files: PatternFile[]): Promise<PatternFile[]> {
    for (const entry of await readdir(join(this.root, prefix), { withFileTypes: true }).catch(() => [])) {
      if (entry.name.startsWith('.') || files.length >= MOST_FILES) continue;
      const path = prefix + entry.name;
      if (entry.isDirectory()) await this.collect(`${path}/`, files);
      const found = await this.resolve(path);
      if (found) files.push({ path, name: basename(path).replace(EXTENSION, ''), bytes: found.bytes });
    }
    return files;
  }
}

function isShown(segments: string[]): boolean {
  return segments.every((part) => part !== '' && !part.startsWith('.')) && EXTENSION.test(segments.join('/'));
}
