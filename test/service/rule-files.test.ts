import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CLI_PATH, createRoom } from '../support/colife-process.ts';
import { EAST_RLE, eastRule } from '../support/east-rule.ts';
import { api, join, post, scratch, serve, summaryOf } from './harness.ts';

function gollyLikeFolder() {
  const folder = scratch();
  for (const part of ['Patterns', 'Rules']) mkdirSync(`${folder}/${part}`);
  writeFileSync(`${folder}/Rules/East.rule`, eastRule());
  writeFileSync(`${folder}/Secret.rule`, eastRule('Secret'));
  writeFileSync(`${folder}/Patterns/east.rle`, EAST_RLE);
  writeFileSync(`${folder}/Patterns/west.rle`, EAST_RLE.replace('East', 'West'));
  return folder;
}

test('the command line takes rule files from a folder, and writes a file that needs none', () => {
  const folder = gollyLikeFolder();
  const run = (...words) =>
    execFileSync(process.execPath, [CLI_PATH, 'run', ...words], { cwd: folder, stdio: 'pipe' });
  expect(() => run('Patterns/east.rle')).toThrow(/East\.rule/);
  run('Patterns/east.rle', '--rules', 'Rules', '--generations', '1', '--out', 'out.mc');
  expect(JSON.parse(run('out.mc', '--generations', '9', '--json'))).toMatchObject({
    rule: 'East',
    bounds: { x: 3, width: 2 },
    verdict: { since: 3 },
  });
});

test('a server finds the rules beside its patterns, and a room passes on their text without its links', async () => {
  const { url } = await serve({ flags: ['--patterns', `${gollyLikeFolder()}/Patterns`] });
  const { patterns } = (await api(url, '/api/patterns')).body;
  expect(patterns.map(({ problem }) => problem)).toEqual([undefined, expect.stringContaining('West.rule')]);
  expect(await (await fetch(`${url}/api/rules/East.rule`)).text()).toBe(eastRule());
  expect((await fetch(`${url}/api/rules/..%2FSecret.rule`)).status).toBe(404);

  const room = await createRoom(url, { pattern: EAST_RLE, policy: 'anyone' });
  expect(await summaryOf(url, room.id)).toMatchObject({ rule: 'East', population: 2 });
  const [player, spectator] = [await join(room.link), await join(`${url}/watch/${room.watchId}`)];
  expect(spectator.state).toMatchObject({ rule: 'East', ruleFile: eastRule() });
  const setRule = (rule) => player.propose({ kind: 'rule', rule });
  await expect(setRule(eastRule().replace('0,2,any', '0,2,all'))).rejects.toThrow(/Line 8: "all"/);
  await expect(setRule('West')).rejects.toThrow(/West\.rule/);

  const download = async () => (await fetch(`${url}/api/watch/${room.watchId}/pattern.rle`)).text();
  const masked = (name) => eastRule(name, 'Join at [player link]');
  await setRule(eastRule('East', `Join at ${room.link}`));
  await expect.poll(() => spectator.state.ruleFile).toBe(masked('East'));
  expect(await download()).toContain(masked('East'));
  const pattern = EAST_RLE.replace('East', 'Own') + eastRule('Own', `Join at ${room.link}`);
  const { uploadId } = (await post(url, `/api/rooms/${room.id}/uploads`, { pattern })).body;
  await player.propose({ kind: 'load', uploadId });
  expect(await download()).toContain(masked('Own'));

  await setRule('WireWorld');
  expect([player.state.rule, player.state.ruleFile]).toEqual(['WireWorld', undefined]);
  await setRule('East');
  const [last, before] = await player.history();
  expect([last.rule, before.rule, player.chat.at(-1).text]).toEqual([
    'East',
    'WireWorld',
    expect.stringMatching(/rule to East\b.{0,9}$/),
  ]);
  await player.propose({ kind: 'revert', edits: [last.id, before.id] });
  expect(player.state).toMatchObject({ rule: 'Own', ruleFile: masked('Own') });
});

test('a new room whose rule file is missing names the file, and takes it as advised', async () => {
  const { url } = await serve();
  const create = (pattern) => post(url, '/api/rooms', { pattern });
  expect(JSON.stringify((await create(EAST_RLE)).body)).toMatch(/East\.rule\. Paste .* below the pattern/);
  expect(await summaryOf(url, (await create(EAST_RLE + eastRule())).body.id)).toMatchObject({ rule: 'East' });
});

test("a proposed rule file takes the share of its sender's address", async () => {
  const { url } = await serve({ flags: ['--address-limit', '10', '--rate-scale', '0.02'] });
  const room = await createRoom(url, { policy: 'anyone' });
  const player = await join(room.link);
  const setRule = (rule) => player.propose({ kind: 'rule', rule });
  await setRule(eastRule());
  for (let download = 0; download < 6; download++)
    await (await fetch(`${url}/api/rooms/${room.id}/pattern.rle`)).text();
  await expect(setRule(eastRule('Other'))).rejects.toThrow(/uploads and downloads from your address/);
  await setRule('B36/S23');
  expect(player.state.rule).toBe('B36/S23');
});
