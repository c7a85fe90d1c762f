// What a file holds besides its first pattern: rule files, and in a ZIP archive further files.
import { quoted } from '../../quoted.ts';
import { Refusal } from '../../refusal.ts';
import { LONGEST_RULE_FILE } from '../../rule/rule-facts.ts';
import { type PatternLimits, tooManyBytes } from '../pattern-limits.ts';
import { decodeText, type Source, toBytes } from './decode-text.ts';
import { filesOfZip, isZip, type ZippedFile } from './zip.ts';

const PATTERN_FILE = /\.(rle|mc|mcl|lif|life|l|cells)(\.gz)?$/i;
/** Perhaps a pattern, if nothing has the name of one. */
const OTHER_TEXT = /((?<!\.rule)\.txt|(^|\/)[^./]+)$/i;
const SCRIPT = /\.(lua|py|pl)$/i;
/** Hidden files are among it, but not a path that starts with `./`, as `tar` writes them. */
const CLUTTER = /(^|\/)(\.(?!\.?\/)|__MACOSX\/|readme)/i;

export interface Bundle {
  /** The text of each file that may hold patterns. There is at least one. */
  files: { path: string; read(): string }[];
  ruleFile(name: string): string | undefined;
  warning: string | null;
}

export function openBundle(source: Source, limits: PatternLimits): Bundle {
  const bytes = typeof source === 'string' ? null : toBytes(source);
  if (!bytes || !isZip(bytes))
    return {
      files: [{ path: '', read: () => decodeText(source, limits) }],
      ruleFile: () => undefined,
      warning: null,
    };
  if (bytes.length > limits.maxBytes) throw tooManyBytes('The file is', limits.maxBytes);
  const all = filesOfZip(bytes).filter(({ path }) => !CLUTTER.test(path));
  const named = (ending: RegExp): ZippedFile[] => all.filter(({ path }) => ending.test(path));
  const files = named(PATTERN_FILE).length > 0 ? named(PATTERN_FILE) : named(OTHER_TEXT);
  const [script] = named(SCRIPT);
  if (files.length === 0)
    throw new Refusal(
      'bad-pattern',
      `The ZIP archive holds no pattern${script ? ', and scripts are not run' : ''}.`,
    );
  // Files may share their bytes, so one limit holds for all that are read.
  let room = limits.maxInflatedBytes;
  const read = (file: ZippedFile, most = room): string => {
    try {
      const text = decodeText(file.asGzip(), { ...limits, maxInflatedBytes: Math.min(most, room) });
      room -= text.length;
      return text;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw new Refusal(
        error.code,
        `${quoted(file.path)} in the ZIP archive cannot be read. ${error.message}`,
      );
    }
  };
  return {
    files: files.map((file) => ({ path: file.path, read: () => read(file) })),
    ruleFile(name) {
      const called = (wanted: string): ZippedFile | undefined =>
        all.find(({ path }) => path.split(/[/\\]/).at(-1)?.toLowerCase() === wanted.toLowerCase());
      // Notepad and browsers add the second ending unasked.
      const file = called(`${name}.rule`) ?? called(`${name}.rule.txt`);
      return file && read(file, 2 * LONGEST_RULE_FILE);
    },
    warning: script ? `The script ${quoted(script.path)} in the ZIP archive was not run.` : null,
  };
}
