import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CLI_PATH, createRoom, scratchFolder, startServerProcess } from '../support/colife-process.ts';
import { compileIn, runIn } from '../support/consumer.ts';
import { PROJECT_ROOT } from '../support/needs.ts';

const PAGES = ['.', 'docs'].flatMap((pages) =>
  readdirSync(join(PROJECT_ROOT, pages))
    .filter((file) => file.endsWith('.md'))
    .map((file) => join(pages, file)),
);

const samples = PAGES.flatMap((page) => {
  const text = readFileSync(join(PROJECT_ROOT, page), 'utf8');
  return [...text.matchAll(/^```(\w*)\n(.*?)^```$/gms)].map(({ 1: language, 2: code, index }) => ({
    place: `${page}:${text.slice(0, index).split('\n').length}`,
    language,
    code,
  }));
});
// A block of code without an import is a fragment, such as a type.
const programs = samples.filter(
  ({ language, code }) => ['js', 'ts'].includes(language) && /^import /m.test(code),
);
const transcripts = samples.filter(({ language }) => language === 'console');

const folder = scratchFolder();
let server = null;

beforeAll(async () => {
  mkdirSync(join(folder, 'node_modules'));
  // Samples may use Node's own modules, and speak the socket protocol directly.
  for (const name of ['@types', 'socket.io-client']) {
    symlinkSync(join(PROJECT_ROOT, 'node_modules', name), join(folder, 'node_modules', name));
  }
  symlinkSync(PROJECT_ROOT, join(folder, 'node_modules/colife'));
  server = await startServerProcess();
});

afterAll(async () => {
  await server?.stop();
  rmSync(folder, { recursive: true });
});

/** Samples name the default address and a room "ID". They get this test's server and a fresh room. */
async function aimedAtServer(code) {
  const { id } = await createRoom(server.url);
  return code.replace(/http:\/\/(127\.0\.0\.1|localhost):8080/g, server.url).replace(/\bID\b/g, id);
}

test('the docs have samples of both kinds', () => {
  expect(programs.length).toBeGreaterThan(3);
  expect(transcripts.length).toBeGreaterThan(1);
});

test.each(programs)(
  'the program at $place compiles, runs, and gives what each "// =>" says',
  async ({ place, language, code }) => {
    const name = place.replace(/\W/g, '-');
    const checked = (await aimedAtServer(code)).replace(
      /^( *)(.+); +\/\/ => (.+)$/gm,
      '$1expectEqual($2, $3);',
    );
    const source = `import { deepStrictEqual } from 'node:assert';\nconst expectEqual: (a: unknown, b: unknown) => void = deepStrictEqual;\n${checked}`;
    writeFileSync(join(folder, `${name}.mts`), source);
    await compileIn(folder, [`${name}.mts`], {
      types: ['node'],
      skipLibCheck: true,
      noCheck: language === 'js',
    });
    await runIn(folder, process.execPath, [`${name}.mjs`]);
  },
);

test.each(transcripts)('the commands at $place print what is shown', async ({ code }) => {
  const lines = (await aimedAtServer(code)).split(/^/m);
  const commands = lines.filter((line) => line.startsWith('$ ')).map((line) => line.slice(2));
  const script = `colife() { "${process.execPath}" "${CLI_PATH}" "$@"; }\n${commands.join('')}`;
  expect(await runIn(folder, 'sh', ['-ec', script])).toBe(
    lines.filter((line) => !line.startsWith('$ ')).join(''),
  );
});

test('the example bot draws and steps', async () => {
  const { id, link } = await createRoom(server.url);
  const printed = await runIn(PROJECT_ROOT, process.execPath, [
    'examples/stamp-bot.js',
    link,
    'b2o$2o$bo!',
    '1103',
  ]);
  expect(printed).toBe('Generation 1103: 116 cells.\n');
  expect(await (await fetch(`${server.url}/api/rooms/${id}`)).json()).toMatchObject({
    generation: 1103,
    population: 116,
  });
});

test('every link between the docs leads to a file, and to a heading in it', () => {
  const read = (page) => readFileSync(join(PROJECT_ROOT, page), 'utf8');
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const links = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, file, anchor]) => ({
      page,
      target: file ? join(dirname(page), file) : page,
      anchor,
    })),
  );
  expect(links.length).toBeGreaterThan(50);
  const broken = links.filter(
    ({ target, anchor }) =>
      !existsSync(join(PROJECT_ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(broken).toEqual([]);
});
