import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Threads open a kernel on a memory in use, so opening it only writes constants. */
const FLAGS = [
  '--runtime stub --enable simd --exportTable --use abort= --noAssert -O3 --outFile kernel.wasm',
  '--enable threads --importMemory --zeroFilledMemory --maximumMemory 65536',
].flatMap((flags) => flags.split(' '));
/** The further flags of each kernel. */
const ALGORITHMS = { chunks: ['--exportStart', 'fillTables'], hashlife: [] };
const MEMORY_IMPORT = '\x03env\x06memory\x02';

/** The compiler takes seconds to start, so the output names what it was built from. */
function fingerprint(sources: string): string {
  const files = readdirSync(sources).map((name) => join(sources, name));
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

async function compile(sources: string, ownFlags: string[]): Promise<Uint8Array> {
  const { default: asc } = await import('assemblyscript/asc');
  let binary: Uint8Array | undefined;
  const { error, stderr } = await asc.main([join(sources, 'index.ts'), ...FLAGS, ...ownFlags], {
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
  for (const [algorithm, flags] of Object.entries(ALGORITHMS)) {
    const sources = `shared/src/algorithms/${algorithm}/assembly`;
    const output = `shared/src/algorithms/${algorithm}/generated/kernel-binary.ts`;
    const heading = `// Written by scripts/build/kernel.ts from sources ${fingerprint(sources)}\n`;
    if (existsSync(output) && readFileSync(output, 'utf8').startsWith(heading)) continue;
    const binary = Buffer.from(await compile(sources, flags));
    const importAt = binary.indexOf(MEMORY_IMPORT);
    const limits = `export const MEMORY_LIMITS_AT: number = ${importAt + MEMORY_IMPORT.length};\n`;
    mkdirSync(dirname(output), { recursive: true });
    writeFileSync(
      output,
      `${heading}export const KERNEL_HEX: string = '${binary.toString('hex')}';\n${limits}`,
    );
  }
}
