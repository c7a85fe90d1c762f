import { expect, test } from 'vitest';
import { AT_ORIGIN, BrowserSuite, GLIDER_CELLS, moved } from '../support/browser-suite.ts';
import { plainRule } from '../support/coloured-rooms.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { PlainWorld } from '../support/plain-world.ts';
import { COLOURS } from '../support/room-screen.ts';

const [SKY, ORANGE, WALL, TRAIL] = ['#56b4e9', '#e69f00', '#7d8694', '#21396b'];
const AREA = [
  [-15, -12],
  [15, 12],
] as const;

describeNeeding(['chromium'], 'colours and states in the page', () => {
  const suite = new BrowserSuite();

  test('two people collide their gliders, and see whose cells are left', async () => {
    const room = await suite.room({ colours: true, policy: 'anyone' });
    const [ada, ben] = [
      await suite.open(room.link, AT_ORIGIN),
      await suite.open(`${room.link}?mirror=0`, AT_ORIGIN),
    ];
    const plain = new PlainWorld([2 ** 32, 2 ** 32], true, plainRule('B3/S23'));
    const players = [
      [ada, 'Sky blue', moved(GLIDER_CELLS, -6, -6)],
      [ben, 'Orange', GLIDER_CELLS.map(([x, y]) => [3 - x, y - 4])],
    ] as const;
    for (const [colour, [screen, name, cells]] of players.entries()) {
      await screen.button('Pick your colour').click();
      await screen.button(new RegExp(`^${name}:`)).click();
      await expect.poll(() => screen.ownColour()).toBe([SKY, ORANGE][colour]);
      for (const cell of cells) {
        await screen.drag(cell);
        plain.set(...cell, 1, colour);
      }
      await screen.button(`${name}: 5 cells`).waitFor();
      await screen.hover([20, -14]);
    }

    await (await suite.bot(room.link)).propose({ kind: 'step', generations: 19 });
    plain.step(19);
    const of = (colour) =>
      plain
        .list()
        .filter((cell) => cell[3] === colour)
        .map(([x, y]) => [x, y]);
    expect([of(0).length, of(1).length]).toEqual([7, 13]);
    for (const screen of [ada, ben]) {
      for (const [colour, pixel] of [
        [0, SKY],
        [1, ORANGE],
        [null, COLOURS.cell],
      ])
        await expect.poll(() => screen.cells(...AREA, pixel)).toEqual(of(colour));
      await screen.button(new RegExp(`^Sky blue: ${of(0).length} cell`)).waitFor();
      await screen.button(new RegExp(`^Orange: ${of(1).length} cell`)).waitFor();
    }

    await ben.page.reload();
    await expect.poll(() => ben.ownColour()).toBe(ORANGE);
    await ada.press('v');
    await ada.page.getByRole('radio', { name: 'Off' }).check();
    await expect.poll(async () => (await ada.cells(...AREA)).length).toBe(plain.list().length);
    expect(await ben.extent(SKY)).not.toBeNull();

    await (await suite.bot(room.link)).propose({ kind: 'rule', rule: 'B03/S23' });
    await ben.page.getByRole('region', { name: 'Scores' }).waitFor({ state: 'detached' });
  });

  test('walls on a plane are drawn, turned, copied and undone, and a change of rule asks first', async () => {
    const room = await suite.room({ rule: 'LifeHistory:P20,12' });
    const screen = await suite.open(room.link, { place: { x: 10, y: 6, zoom: 16 } });
    const shown = (pixel) => screen.cells([-3, -3], [23, 15], pixel);
    await screen.button('State 6: Wall').click();
    await screen.drag([17, 3], [22, 3]);
    const walls = [
      [17, 3],
      [18, 3],
      [19, 3],
    ];
    await expect.poll(() => shown(WALL)).toEqual(walls);
    await screen.button('State 2: Trail').click();
    await screen.drag([18, 3]);
    await expect.poll(() => shown(TRAIL)).toEqual([[18, 3]]);

    await screen.press('s');
    await screen.drag([17, 2], [23, 4]);
    await screen.press('>');
    await screen.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await screen.press('Control+c');
    await screen.text(/^Copied/).waitFor();
    await screen.press('Escape');
    await expect
      .poll(() => shown(WALL))
      .toEqual([
        [18, 2],
        [18, 4],
      ]);
    await screen.press('Control+z');
    await expect.poll(() => shown(WALL)).toEqual([walls[0], walls[2]]);
    await screen.hover([0, 8]);
    await screen.press('Control+v');
    await screen.button(/^Place/).waitFor();
    await screen.press('Enter');
    const rle = async () => (await fetch(`${suite.server.url}/api/rooms/${room.id}/pattern.rle`)).text();
    await expect.poll(rle).toContain('17.FBF4$F$B$F!');

    await screen.press('i');
    await screen.button('Pick from a gallery').click();
    await screen.button(/^Brian's Brain/).click();
    await screen.button('Set the rule').click();
    await screen.text('Trails, marks and walls are removed').waitFor();
    await screen.text("Change the rule to Brian's Brain?").waitFor();
    await screen.button('Change').click();
    await screen.button('State 2: Dying').waitFor();
    expect(await shown(WALL)).toEqual([]);
  });
});
