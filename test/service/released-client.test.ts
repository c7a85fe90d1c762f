import { expect, test, vi } from 'vitest';
import { createRoom } from '../support/colife-process.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { type Cell, lifeLike, PlainLife } from '../support/plain-life.ts';
import { GLIDER, moved, soup } from '../support/random-worlds.ts';
import { joinAsReleased } from '../support/released-client.ts';
import { join, post, serve } from './harness.ts';

const REACH = 100;
const VIEW = { x: -REACH, y: -REACH, width: 2 * REACH, height: 2 * REACH };
const R_PENTOMINO: Cell[] = [
  [1, 0],
  [2, 0],
  [0, 1],
  [1, 1],
  [1, 2],
];

function seenBy(room) {
  const cells: Cell[] = [];
  for (let y = VIEW.y; y < VIEW.y + VIEW.height; y++) {
    for (let x = VIEW.x; x < VIEW.x + VIEW.width; x++) if (room.get(x, y)) cells.push([x, y]);
  }
  return { generation: room.generation, population: room.population, cells };
}

describeNeeding(['../shared'], 'the first released client', () => {
  test.each([
    ['a mirror', true],
    ['tiles', false],
  ])('plays on %s', async (_, mirror) => {
    const { url } = await serve();
    const { id, link, hostKey } = await createRoom(url);
    const [ada, ben] = [
      await joinAsReleased(link, { name: 'Ada', mirror }),
      await joinAsReleased(link, { name: 'Ben', mirror }),
    ];
    const watcher = await joinAsReleased(`${url}/watch/${ada.watchId}`, { mirror });
    const everyone = [ada, ben, watcher];
    await Promise.all(everyone.map((room) => room.view(VIEW)));
    // A mirror that computes wrongly is put right by a resync, which the cells alone would not show.
    const resyncs = everyone.map((room) => vi.spyOn(room.subscription, 'resync'));

    let plain = new PlainLife();
    async function expectAll(generation) {
      const cells = plain.cells().filter((cell) => cell.every((at) => at >= -REACH && at < REACH));
      const expected = { generation, population: plain.population, cells };
      for (const room of everyone) await expect.poll(() => seenBy(room)).toEqual(expected);
      expect(everyone.map((room) => room.mirroring)).toEqual([mirror, mirror, mirror]);
    }
    function draw(room, cells, alive = true) {
      for (const [x, y] of cells) plain.set(x, y, alive);
      return room.draw(cells, alive);
    }
    /** Ada proposes, and Ben answers if he is asked. */
    async function decide(proposal, yes = true) {
      const stop = ben.on('ballot', (ballot) => {
        if (!ballot) return;
        stop();
        void ben.vote(yes);
      });
      expect(await ada.propose(proposal)).toMatchObject({ passed: yes });
      stop();
    }

    await draw(ada, moved(soup(40, 7), -20, -20));
    expect(await draw(ben, moved(GLIDER, 40, 40))).toMatchObject({ generation: 0 });
    await expectAll(0);

    await decide({ kind: 'step', generations: 20 });
    plain.step(20);
    await expectAll(20);

    const beforeErasing = plain.copy();
    const erased = plain.cells().slice(0, 30);
    await draw(ben, erased, false);
    await expectAll(20);
    const afterErasing = plain;
    await ben.undo();
    plain = beforeErasing;
    await expectAll(20);
    await ben.redo();
    plain = afterErasing;
    await expectAll(20);

    await decide({ kind: 'step', generations: 5 });
    plain.step(5);
    const beforeRule = plain.copy();
    await decide({ kind: 'step', generations: 1 });
    await decide({ kind: 'rule', rule: 'B36/S23' });
    await decide({ kind: 'step', generations: 14 });
    plain.step(1);
    plain.fate = lifeLike('B36/S23');
    plain.step(14);
    await expectAll(40);
    expect(ada.state.rule).toBe('B36/S23');

    await decide({ kind: 'rewind', to: 25 });
    plain = beforeRule;
    await expectAll(25);
    expect(ada.state.rule).toBe('B3/S23');

    const upload = await post(url, `/api/rooms/${id}/uploads`, '#CXRLE Pos=0,0\nx = 3, y = 3\nb2o$2o$bo!');
    await decide({ kind: 'load', uploadId: upload.body.uploadId });
    plain = new PlainLife();
    for (const [x, y] of R_PENTOMINO) plain.set(x, y, true);
    await expectAll(0);

    await decide({ kind: 'speed', delayMs: 20, generationsPerStep: 1 });
    await decide({ kind: 'run' });
    await expect.poll(() => ben.generation).toBeGreaterThan(5);
    const { generation: landed, id: edit } = await ben.draw(moved(GLIDER, -50, -50));
    await decide({ kind: 'pause' });
    const unedited = plain.copy();
    plain.step(landed);
    for (const [x, y] of moved(GLIDER, -50, -50)) plain.set(x, y, true);
    const paused = ada.generation;
    plain.step(paused - landed);
    await expectAll(paused);

    const host = await join(link, { hostKey });
    const edited = plain;
    unedited.step(paused);
    for (const kind of ['revert', 'reinstate']) {
      await host.propose({ kind, edits: [edit] });
      plain = kind === 'revert' ? unedited : edited;
      await expectAll(paused);
    }
    host.leave();

    await decide({ kind: 'clear' });
    plain = new PlainLife();
    await draw(ada, [
      [0, 0],
      [1, 0],
      [2, 0],
    ]);
    await decide({ kind: 'speed', delayMs: 20, generationsPerStep: 2 ** 40, hyperspeed: true });
    await decide({ kind: 'run' });
    await expect.poll(() => ben.generation).toBeGreaterThan(2 ** 41);
    await decide({ kind: 'goto', generation: Number.MAX_SAFE_INTEGER });
    plain.step(1);
    await expectAll(Number.MAX_SAFE_INTEGER);

    // Last, since whoever loses a ballot must wait before the next.
    await decide({ kind: 'clear' }, false);
    await ben.say('Keep it');
    await expect.poll(() => watcher.chat.map(({ text }) => text)).toContain('Keep it');
    await expectAll(Number.MAX_SAFE_INTEGER);
    for (const resync of resyncs) expect(resync).not.toHaveBeenCalled();
  });
});
