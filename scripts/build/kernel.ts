import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SOURCES = 'shared/src/algorithms/chunks/assembly';
const OUTPUT = 'shared/src/algorithms/chunks/generated/kernel-binary.ts';

/** The compiler takes seconds to start, so the output names what it was built from. */
function fingerprint(): string {
  const files = readdirSync(SOURCES).map((name) => join(SOURCES, name));
  const hash = createHash('sha256');
  for (const file of [
    ...files.sort(),
    fileURLToPath(import.meta.url),
    'node_modules/assemblyscript/package.json',
  ]) {
    hash.update(readFileSync(file));
  }
  return hash.digest('hex');
}

async function compile(): Promise<Uint8Array> {
  const { default: asc } = await import('assemblyscript/asc');
  let binary: Uint8Array | undefined;
  const flags =
    '--runtime stub --enable simd --exportTable --use abort= --noAssert -O3 --outFile kernel.wasm';
  const { error, stderr } = await asc.main([join(SOURCES, 'index.ts'), ...flags.split(' ')], {
    // A decorator on a function is no valid TypeScript, so the sources keep it in a comment.
    readFile: (name) =>
      existsSync(name) ? readFileSync(name, 'utf8').replaceAll('// @inline', '@inline') : null,
    writeFile: (_name, contents) => {
      if (typeof contents !== 'string') binary = contents;
    },
  });
  if (error || !binary) throw new Error(`The kernel does not compile.\n${stderr.toString()}`);
  return binary;
}

export async function build(): Promise<void> {
  const heading = `// Built by scripts/build/kernel.ts from sources ${fingerprint()}\n`;
  if (existsSync(OUTPUT) && readFileSync(OUTPUT, 'utf8').startsWith(heading)) return;
  const base64 = Buffer.from(await compile()).toString('base64');
  mkdirSync(dirname(OUTPUT), { recursive: true });
  writeFileSync(OUTPUT, `${heading}export const KERNEL_BASE64: string = '${base64}';\n`);
}
