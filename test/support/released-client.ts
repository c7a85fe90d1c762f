// `colife/client` as it was first released, which programs out there still hold.
import { copyFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { JoinOptions, RoomConnection } from '@colife/client/index.ts';
import { onTestFinished } from 'vitest';
import { scratchFolder } from './colife-process.ts';
import { PROJECT_ROOT, referencePath } from './needs.ts';

type ReleasedClient = { joinRoom(link: string, options: JoinOptions): Promise<RoomConnection> };

let loading: Promise<ReleasedClient> | undefined;

/** Where it lies it cannot resolve socket.io-client, so a copy is loaded from beside this project's packages. */
async function load(): Promise<ReleasedClient> {
  const folder = scratchFolder();
  try {
    const copy = join(folder, 'client-1.mjs');
    copyFileSync(referencePath('released', 'client-1.mjs'), copy);
    symlinkSync(join(PROJECT_ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
    return await import(pathToFileURL(copy).href);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Joins until the test ends. It needs `../shared`, and has only the members that were released. */
export async function joinAsReleased(link: string, options: JoinOptions = {}): Promise<RoomConnection> {
  loading ??= load();
  const room = await (await loading).joinRoom(link, options);
  onTestFinished(() => room.leave());
  return room;
}
