import { expect, test } from 'vitest';
import { BrowserSuite } from '../support/browser-suite.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { EAST_RLE, eastRule } from '../support/east-rule.ts';
import { COLOURS } from '../support/room-screen.ts';

const [STONE, SPARK] = ['#00a050', '#ff0080'];
const NEAR = { place: { x: 0, y: 0, zoom: 24 } };
const statesOn = (screen) =>
  Promise.all([STONE, SPARK].map((colour) => screen.cells([-6, -3], [9, 3], colour)));

describeNeeding(['chromium'], 'rule files in the page', () => {
  const suite = new BrowserSuite();

  test('two people drop a rule file and build, through a restart and a fork, and the broadcast shows the same', async () => {
    suite.expectErrors(/ERR_|WebSocket|status of 5/);
    const room = await suite.room({ policy: 'anyone' });
    const [ada, ben] = [await suite.open(room.link, NEAR), await suite.open(`${room.link}?mirror=0`, NEAR)];
    await ada.drop('East.rule', eastRule());
    await ben.button('State 1: Stone').click();
    await ben.drag([4, 0]);
    await ada.button('State 2: Spark').click();
    await ada.drag([-4, 0]);
    for (const screen of [ada, ben]) await screen.hover([0, 8]);
    await expect.poll(() => statesOn(ben)).toEqual([[[4, 0]], [[-4, 0]]]);
    const [x, y] = ben.pointOf([4, 0]);
    expect(await ben.coloursAt([[x - 8, y - 8]])).toEqual([COLOURS.ground]);

    await suite.restartServer();
    await (await suite.bot(room.link)).propose({ kind: 'step', generations: 20 });
    const forked = await fetch(`${suite.server.url}/api/rooms/${room.id}/forks`, { method: 'POST' });
    const fork = await suite.open(`${suite.server.url}/r/${(await forked.json()).id}?mirror=1`, NEAR);
    const spectator = await suite.open(`${suite.server.url}/watch/${room.watchId}?broadcast=1`, NEAR);
    for (const screen of [ada, ben, fork, spectator])
      await expect.poll(() => statesOn(screen), { timeout: 20_000 }).toEqual([[[4, 0]], [[3, 0]]]);

    await fork.press('i');
    await fork.page.getByText('In this browser', { exact: true }).waitFor();

    await ada.button('Try it').click();
    await ada.button('Bring back').waitFor();
    await ada.paste('x = 1, y = 1, rule = East\nB!');
    await ada.button(/^Place/).waitFor();
  });

  test('a pattern asks for its rule file by name, and /solo keeps both', async () => {
    suite.expectErrors(/status of 404/);
    const solo = await suite.open(`${suite.server.url}/solo`, NEAR);
    await solo.drop('sparks.rle', EAST_RLE);
    await solo.text('East.rule').waitFor();
    await solo.drop('West.rule', eastRule('West'));
    await solo.text('is not the rule file of East').waitFor();
    await solo.drop('East.rule', eastRule());
    await solo.button('State 2: Spark').waitFor();
    await expect.poll(() => solo.page.reload().then(() => solo.figure('Population'))).toBe('2');
    await solo.button('State 2: Spark').waitFor();
  });
});
