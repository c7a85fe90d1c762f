import { readFileSync, writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { expect, test } from 'vitest';
import { createRoom } from '../support/colife-process.ts';
import { PROJECT_ROOT } from '../support/needs.ts';
import { connect, scratch, serve } from './harness.ts';

test.each(['engine.io', 'ws'])('%s, whose insides are used, is pinned to one version', (name) => {
  const { dependencies } = JSON.parse(readFileSync(joinPath(PROJECT_ROOT, 'package.json'), 'utf8'));
  expect(dependencies[name]).toMatch(/^\d+\.\d+\.\d+$/);
});

/** npm may give socket.io another engine.io, and engine.io another ws, than this package asks for. */
const OTHER_VERSIONS = `
const Module = require('node:module');
const { require: load } = Module.prototype;
function other() { throw new Error('An unpinned version was used.'); }
Module.prototype.require = function (name) {
  if (name !== 'engine.io' && name !== 'ws') return load.call(this, name);
  process.stdout.write('swapped ' + name + '\\n');
  return { Server: other, attach: other };
};`;

test('the server uses the pinned versions, whichever its other packages would find', async () => {
  const preload = joinPath(scratch(), 'other-versions.cjs');
  writeFileSync(preload, OTHER_VERSIONS);
  const { url, output } = await serve({ env: { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` } });
  const { id } = await createRoom(url);
  const { ask } = await connect(url, { room: id });
  expect(await ask('chat', 'Hello')).toEqual({ value: null });
  expect(new Set(output().match(/^swapped .*/gm))).toEqual(new Set(['swapped engine.io', 'swapped ws']));
});
