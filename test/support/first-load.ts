import { gzipSync } from 'node:zlib';
import type { Browser } from 'playwright-core';
import { RoomScreen } from './room-screen.ts';

/** The gzipped size of every file that a new visitor's browser fetches to show a small room as a mirror. */
export async function firstLoadBytes(browser: Browser, link: string): Promise<number> {
  const requested: string[] = [];
  const screen = await RoomScreen.open(browser, `${link}?mirror=1`, {
    newcomer: true,
    prepare: async (page) => page.context().on('request', (request) => requested.push(request.url())),
  });
  await screen.page.locator('.chart canvas').waitFor();
  await screen.button('Get started').waitFor();
  // The Info panel is no part of the first load: it is opened only to see that the mirror runs.
  const addresses = new Set(requested);
  await screen.press('i');
  await screen.page.getByText('In this browser', { exact: true }).waitFor();
  for (const worker of screen.page.workers()) addresses.add(worker.url());
  await screen.close();

  let total = 0;
  for (const address of addresses) {
    if (!address.includes('/socket.io/'))
      total += gzipSync(await (await fetch(address)).arrayBuffer()).length;
  }
  return total;
}
