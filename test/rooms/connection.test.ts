import { Cells } from '@colife/shared/cells/cells.ts';
import { describe, expect, test } from 'vitest';
import { GLIDER, NEAR_ORIGIN, R_PENTOMINO, seen, socketOf, World } from './world.ts';

async function runningWorld(pattern, delayMs = 33) {
  const world = await World.create({ pattern, settings: { policy: 'anyone' } });
  const driver = await world.join({ mirror: false });
  await world.wait(driver.propose({ kind: 'speed', delayMs, generationsPerStep: 1 }));
  await world.wait(driver.propose({ kind: 'run' }));
  return { world, driver };
}

const resyncsOf = (guest) => socketOf(guest).commands.filter((name) => name === 'resync').length;

describe.for([undefined, true])('with mirror %s, tiles take over from a mirror', (mirror) => {
  async function expectTiles(world, guest, resyncs) {
    await world.wait(guest.view(NEAR_ORIGIN));
    await world.clock.advance(2000);
    expect([guest.mirroring, resyncsOf(guest)]).toEqual([false, resyncs]);
    expect(guest.generation).toBeGreaterThan(50);
    expect(seen(guest)).toEqual(world.plainReplay(guest.generation).cells());
  }

  test('that cannot be built', async () => {
    const { world } = await runningWorld(R_PENTOMINO);
    const guest = world.connect({ mirror });
    guest.tamper = ({ frame }) => Object.assign(frame ?? {}, { state: new Uint8Array() });
    await world.wait(guest.join());
    await expectTiles(world, guest, 0);
  });

  test('that drifts again and again', async () => {
    const { world } = await runningWorld(R_PENTOMINO);
    const guest = await world.join({ mirror });
    guest.tamper = ({ frame }) => frame?.base && frame.checksum++;
    await expectTiles(world, guest, 2);
  });
});

test('a mirror that drifts only now and then stays a mirror', async () => {
  const { world } = await runningWorld('3o!', 1000);
  const guest = await world.join({ mirror: true });
  for (let drift = 0; drift < 3; drift++) {
    guest.tamper = ({ frame }) => {
      guest.tamper = undefined;
      frame.checksum++;
    };
    await world.clock.advance(31_000);
  }
  expect([guest.mirroring, resyncsOf(guest)]).toEqual([true, 3]);
});

describe('an edit made in the page', () => {
  const block = (x) => [
    [x, 20],
    [x + 1, 20],
    [x, 21],
    [x + 1, 21],
  ];
  const sentEdits = (guest) => socketOf(guest).commands.filter((name) => name === 'edit').length;

  test('waits for the connection, and lands in order', async () => {
    const world = await World.create();
    const guest = await world.join();
    const underWay = guest.edit({
      set: Cells.fromCells([
        [0, 0],
        [1, 0],
      ]),
    });
    socketOf(guest).cut();
    const meanwhile = [
      guest.edit({ clear: Cells.fromCells([[0, 0]]) }),
      guest.edit({ set: Cells.fromCells([[5, 0]]) }),
    ];
    await world.wait(Promise.all([underWay, ...meanwhile]));
    expect(await world.cells()).toEqual([
      [1, 0],
      [5, 0],
    ]);
  });

  test('that may have landed is not sent again into a later generation of a server that cannot tell', async () => {
    const { world } = await runningWorld(GLIDER);
    const guest = await world.join();
    const inDoubt = guest.edit({ set: Cells.fromCells(block(0)) });
    socketOf(guest).cut();
    const neverSent = guest.edit({ set: Cells.fromCells(block(10)) });
    await expect(world.wait(inDoubt)).rejects.toThrow(/Check whether it is there/);
    await world.wait(neverSent);
    expect(sentEdits(guest)).toBe(1);
  });

  test('does not land in a universe that has replaced its own, and ends with the connection', async () => {
    const world = await World.create({ settings: { policy: 'anyone' } });
    const [guest, other] = [await world.join(), await world.join()];
    socketOf(guest).cut();
    const late = world.refusal(guest.edit({ set: Cells.fromCells(block(0)) }));
    void other.propose({ kind: 'clear' });
    expect(await late).toBe('time-passed');
    socketOf(guest).cut();
    const waiting = guest.edit({ set: Cells.fromCells(block(0)) });
    guest.leave();
    expect(await world.refusal(waiting)).toBe('offline');
    expect(await world.cells()).toEqual([]);
  });
});

test("a name given in one tab outlasts another tab's rejoin", async () => {
  const world = await World.create();
  const [first, second] = [
    await world.join({ token: 'one', name: 'Old' }),
    await world.join({ token: 'one', name: 'Old' }),
  ];
  await world.wait(first.rename('New'));
  await world.clock.advance(100);
  first.leave();
  await world.reopen();
  await world.clock.advance(5000);
  expect([second.status, second.self.name]).toEqual(['online', 'New']);
});
