// The patterns of Golly's collection that need a rule file.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { patternTexts } from '@colife/shared/pattern/parse-pattern.ts';
import { GOLLY_RULES } from './golly.ts';
import { outside } from './needs.ts';

const FOLDERS = [
  'Loops',
  'Margolus',
  'Other-Rules',
  'Patersons-Worms',
  'Self-Rep',
  'Turmites',
  'WireWorld',
  'Life/Miscellaneous',
];

export function gollyRuleFile(name: string): string | undefined {
  const path = join(GOLLY_RULES, `${name}.rule`);
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}

/** `ownRule` is set if the rule came in the pattern's ZIP archive. */
export function patternsWithRuleFiles(): { name: string; text: string; ownRule?: string }[] {
  const root = outside['golly patterns'] ?? '';
  const files = FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)),
  );
  return files
    .filter((file) => /\.(rle|mcl?|gz|zip)$/.test(file) && !file.includes('JvN'))
    .flatMap((file) => {
      const bytes = readFileSync(join(root, file));
      if (!file.endsWith('.zip'))
        return [{ name: file, text: (bytes[0] === 0x1f ? gunzipSync(bytes) : bytes).toString() }];
      return patternTexts(bytes, 2 ** 24).map(({ path, text }) => {
        const [own, ownRule] = text.split(/^(?=@RULE)/m);
        return { name: join(file, path), text: own, ownRule };
      });
    })
    .filter(({ text }) => /(rule ?= ?|#R |#GOLLY )(?!Life\b|LifeHistory|B\d|W\d)[A-Z]/.test(text));
}
