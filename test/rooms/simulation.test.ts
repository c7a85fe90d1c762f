import { Cells } from '@colife/shared/cells/cells.ts';
import { encodeEdit } from '@colife/shared/cells/edit.ts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { GLIDER, R_PENTOMINO, socketOf, World } from './world.ts';

const FULL = 2 ** 32;
const SIZES = [
  [FULL, FULL],
  [100, 70],
  [33, FULL],
];
const GUESTS = 12;
const BROADCAST_VIEWERS = 4;
const MISHAPS = ['stale', 'repeated', 'missing', 'missing', 'hanging'];
const EXPECTED_REFUSALS =
  /^(offline|unavailable|ballot-open|no-ballot|cooldown|spectator|nothing-to-undo|not-found)$/;

class Simulation {
  guests = [];
  /** Those on the broadcast. */
  viewers = [];
  views = new Map();
  corrupted = new Set();
  healed = new Set();
  switches = { toMirror: 0, toTiles: 0 };
  passed = new Set();

  constructor(world, seed) {
    this.world = world;
    this.numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 30_000 });
  }

  below(limit) {
    return this.numbers.pop() % limit;
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  async addGuest() {
    const guest = await this.world.join({
      mirror: this.pick([true, false, undefined]),
      spectate: this.guests.length >= 3 && this.below(2) === 0,
      delayMs: this.pick([1, 5, 40]),
    });
    let mirroring = false;
    guest.on('frame', () => {
      if (guest.mirroring !== mirroring) this.switches[guest.mirroring ? 'toMirror' : 'toTiles']++;
      mirroring = guest.mirroring;
    });
    guest.on('ballot', (ballot) => {
      if (ballot && ballot.yes + ballot.no === 1) this.vote(guest, this.below(6) > 0);
    });
    this.guests.push(guest);
    this.begin(guest);
  }

  begin(guest) {
    const { subscription } = guest;
    const resync = subscription.resync.bind(subscription);
    subscription.resync = () => this.healed.add(guest) && resync();
    this.pan(guest);
  }

  async addViewer() {
    const mirror = this.viewers.length % 2 === 0;
    const viewer = await this.world.join({ broadcast: true, mirror, delayMs: this.pick([1, 40, 300]) });
    this.viewers.push(viewer);
    this.begin(viewer);
  }

  /** One answer in six goes wrong. */
  unsettleCache() {
    this.world.cache.nextMishap = () => (this.below(6) === 0 ? this.pick(MISHAPS) : undefined);
  }

  hideAWhile(guest) {
    guest.setHidden(true);
    this.later(() => guest.setHidden(false));
  }

  actOnBroadcast() {
    const viewer = this.pick(this.viewers);
    const roll = this.below(100);
    if (roll < 10) this.pan(viewer);
    else if (roll < 12) this.hideAWhile(viewer);
    else if (roll < 13) this.corrupt(this.viewers[0]);
  }

  attempt(promise) {
    promise.catch((error) => EXPECTED_REFUSALS.test(error.code) || this.world.errors.push(error));
  }

  /** Someone who joins during a ballot may not vote in it. */
  vote(guest, yes) {
    this.attempt(
      guest.vote(yes).catch((error) => (error.code === 'forbidden' ? null : Promise.reject(error))),
    );
  }

  pan(guest) {
    const level = this.pick([0, 0, 0, 1, 3]);
    const [width, height] = [0, 1].map(() => (1 + this.below(110)) << level);
    const view = { x: this.below(120) - 90, y: this.below(120) - 90, width, height, level };
    this.views.set(guest, view);
    this.attempt(guest.view(view));
  }

  draw(guest) {
    const [x, y] = [this.below(80) - 40, this.below(80) - 40];
    const cells = Array.from({ length: 1 + this.below(12) }, () => [x + this.below(4), y + this.below(4)]);
    this.attempt(guest.draw(cells, this.below(5) > 0));
  }

  async propose(guest) {
    const { world } = this;
    const proposal = await this.pick([
      () => ({ kind: 'run' }),
      () => ({ kind: 'run' }),
      () => ({ kind: 'run' }),
      () => ({ kind: 'pause' }),
      () => ({ kind: this.pick(['undo', 'undo', 'redo']) }),
      () => ({
        kind: this.pick(['revert', 'revert', 'reinstate']),
        playerId: this.pick(this.guests).self.id,
      }),
      () => ({ kind: 'step', generations: 1 + this.below(9) }),
      () => ({ kind: 'rewind', generations: 1 + this.below(30) }),
      () => ({ kind: 'speed', delayMs: this.pick([60, 200]), generationsPerStep: 1 + this.below(2) }),
      () => ({ kind: 'rule', rule: this.pick(['B3/S23', 'B36/S23', 'B36/S125']) }),
      () =>
        this.pick([
          () => ({ kind: 'clear' }),
          () => ({ kind: 'restore', snapshotId: world.storage.room.snapshots.at(-1)?.id ?? 'none' }),
          async () => ({
            kind: 'load',
            uploadId: (await world.wait(world.room.addUpload(Buffer.from(GLIDER)))).uploadId,
          }),
        ])(),
    ])();
    this.attempt(guest.propose(proposal).then(({ passed }) => passed && this.passed.add(proposal.kind)));
  }

  /** Slips a block that the server never had into the mirror's next frame. */
  corrupt(guest) {
    const set = Cells.fromCells([20, 21].flatMap((x) => [60, 61].map((y) => [x, y])));
    guest.tamper = ({ kind, frame }) => {
      if (kind !== 'frame') return;
      guest.tamper = undefined;
      this.corrupted.add(guest);
      frame.edits.push({
        generation: frame.generation,
        edit: encodeEdit({ kind: 'cells', set, clear: new Cells() }),
      });
    };
  }

  later(act) {
    this.world.clock.after(this.below(2500), act);
  }

  async act() {
    const guest = this.pick(this.guests);
    const roll = this.below(100);
    const socket = socketOf(guest);
    if (roll < 32) this.draw(guest);
    else if (roll < 52) this.pan(guest);
    else if (roll < 76) await this.propose(guest);
    else if (roll < 81) this.attempt(this.below(3) > 0 ? guest.undo() : guest.redo());
    else if (roll < 86) {
      socket.down.block(true);
      this.later(() => socket.down.block(false));
    } else if (roll < 90) socket.cut();
    else if (roll < 93) this.hideAWhile(guest);
    else if (roll < 95) void guest.subscription.mirrorFailed('slow');
    else if (roll < 97) this.corrupt(this.guests[this.below(3)]);
    else if (roll < 99) {
      guest.leave();
      this.guests.splice(this.guests.indexOf(guest), 1);
      await this.addGuest();
    } else await this.world.reopen();
    this.actOnBroadcast();
    await this.world.clock.advance(this.below(120));
  }

  async comeToRest() {
    const { world } = this;
    await world.clock.advance(3000);
    const player = await world.join();
    for (let tries = 0; tries === 0 || world.room.running || player.ballot; tries++) {
      expect(tries).toBeLessThan(50);
      const pausing = player.propose({ kind: 'pause' }).catch(() => {});
      await world.clock.advance(100);
      for (const guest of this.guests) this.vote(guest, true);
      await world.wait(pausing);
      await world.clock.advance(1000);
    }
    player.leave();
    world.cache.mend();
    await world.clock.advance(12_000);
  }

  async check() {
    const { world } = this;
    const summary = await world.wait(world.room.summary());
    const cells = world.plainReplay(summary.generation).cells();
    expect(await world.cells()).toEqual(cells);
    for (const guest of [...this.guests, ...this.viewers]) {
      const { generation, population, bounds, verdict } = summary;
      expect(guest.status).toBe('online');
      expect(guest.picture).toMatchObject({ generation, population, bounds, verdict, running: false });
      expect(guest.state.rule).toBe(summary.rule);
      expect(guest.chat.at(-1)).toEqual(world.storage.room.chat.at(-1));
      expect(guest.picture.areal).toEqual(this.guests[0].picture.areal);
      expect(wrongSquares(guest, this.views.get(guest), cells, summary.size)).toEqual([]);
      // Healing must not be what makes the others right.
      if (!this.corrupted.has(guest)) expect(this.healed.has(guest)).toBe(false);
    }
  }
}

function wrongSquares(guest, { x, y, width, height, level }, cells, size) {
  const square = (...cell) =>
    cell.map((at, axis) => Math.floor((((at % size[axis]) + size[axis]) % size[axis]) / 2 ** level)).join();
  const alive = new Set(cells.map((cell) => square(...cell)));
  const wrong = [];
  for (let row = y; row < y + height; row += 2 ** level) {
    for (let column = x; column < x + width; column += 2 ** level) {
      if (guest.get(column, row) !== alive.has(square(column, row))) wrong.push([column, row]);
    }
  }
  return wrong;
}

const SEEDS = Array.from({ length: Number(process.env.SIMULATION_SEEDS ?? 6) }, (_, index) => index + 1);

test.for(SEEDS)('clients that draw, vote, pan, lag, drop and rejoin end up equal: seed %i', async (seed) => {
  const world = await World.create({ pattern: R_PENTOMINO, size: SIZES[seed % SIZES.length] });
  const simulation = new Simulation(world, seed);
  while (simulation.guests.length < GUESTS) await simulation.addGuest();
  while (simulation.viewers.length < BROADCAST_VIEWERS) await simulation.addViewer();
  for (let round = 0; round < 4; round++) {
    simulation.unsettleCache();
    for (let action = 0; action < 120; action++) await simulation.act();
    await simulation.comeToRest();
    await simulation.check();
  }
  expect(simulation.passed.size).toBeGreaterThanOrEqual(4);
  expect(simulation.passed).toContain('undo');
  expect([...world.cache.mishaps]).toEqual(expect.arrayContaining(['stale', 'repeated', 'missing']));
  expect(simulation.switches.toMirror).toBeGreaterThan(0);
  expect(simulation.switches.toTiles).toBeGreaterThan(0);
});
