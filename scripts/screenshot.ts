// Makes docs/screenshot.png. Run `pnpm build` first, then `pnpm exec tsx scripts/screenshot.ts`.
import { launchBrowser } from '../test/support/browser.ts';
import { createBusyRoom } from '../test/support/busy-room.ts';
import { startServerProcess } from '../test/support/colife-process.ts';
import { RoomScreen } from '../test/support/room-screen.ts';

const server = await startServerProcess();
const browser = await launchBrowser();
try {
  const room = await createBusyRoom(server.url);
  const screen = await RoomScreen.open(browser, room.link, {
    name: 'Pulsar',
    hostKey: room.hostKey,
    viewport: { width: 1440, height: 860 },
    deviceScaleFactor: 1.5,
    place: { x: 20, y: -14, zoom: 6 },
  });
  // The picture shows the few controls that a newcomer gets.
  await screen.button('More controls').click();
  await screen.page.mouse.move(0, 0);
  await screen.press('c');
  await screen.page.getByRole('img', { name: '12 spectators' }).waitFor();
  await screen.page.locator('.chart canvas').waitFor();
  await room.startBallot();
  await screen.text('2 yes').waitFor();
  await screen.page.screenshot({ path: 'docs/screenshot.png' });
  room.leave();
} finally {
  await browser.close();
  await server.stop();
}
