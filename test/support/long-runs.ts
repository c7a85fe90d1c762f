// What the browser test and the benchmark of long runs both do.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { outside } from './needs.ts';
import type { RoomScreen } from './room-screen.ts';

export function hashLifePattern(name: string): Uint8Array {
  return readFileSync(join(outside['golly patterns'] ?? '', 'HashLife', name));
}

/** Resolves when the proposal waits for the voter's Yes. */
export async function proposeGoTo(
  proposer: RoomScreen,
  voter: RoomScreen,
  generation: number,
): Promise<void> {
  await proposer.button('Go to a generation…').click();
  await proposer.field('Earlier or later').fill(String(generation));
  await proposer.press('Enter');
  await voter.button('Yes').waitFor();
}

/** Resolves when the time bar of every screen has this figure, to the last digit. */
export async function untilFigure(screens: RoomScreen[], label: string, value: number): Promise<void> {
  const figure = `.time-bar dt:text-is("${label}") + dd[title="${value.toLocaleString('en-US')}"]`;
  await Promise.all(screens.map(({ page }) => page.locator(figure).waitFor({ timeout: 60_000 })));
}
