// Usage: pnpm bench story [cost | soak [SOUPS]]. docs/performance.md has the method.
import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { SOLE_OWNERSHIP } from '@colife/server/directory/ownership.ts';
import { ServerMemory } from '@colife/server/memory/server-memory.ts';
import { PatternJobs } from '@colife/server/patterns/pattern-jobs.ts';
import { patternThread } from '@colife/server/patterns/pattern-thread.ts';
import { patternWork, type SeedOptions } from '@colife/server/patterns/pattern-work.ts';
import { Ledger } from '@colife/server/room/ledger/ledger.ts';
import { type NewRoomOptions, newRoom } from '@colife/server/room/ledger/new-room.ts';
import { Room, type RoomServices } from '@colife/server/room/room.ts';
import { DEFAULT_SETTINGS, roomLimitsOf } from '@colife/server/service/settings.ts';
import { ClaimedRoom } from '@colife/server/store/claimed-room.ts';
import { Store } from '@colife/server/store/store.ts';
import { EngineHost } from '@colife/server/universe/engine-host.ts';
import { EnginePool } from '@colife/server/universe/engine-pool.ts';
import { type Clock, systemClock } from '@colife/shared/clock.ts';
import { fate, soup } from '@colife/shared/index.ts';
import { CLASSICS } from '@colife/shared/pattern/classics.ts';
import { type Call, invoke } from '@colife/shared/remote.ts';
import { fakeThread } from '../rooms/fake-network.ts';
import { scratchFolder } from '../support/colife-process.ts';

const LIDKA = 'bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!';
const classic = (name: string): string => CLASSICS.find((each) => each.name === name)?.rle ?? '';
const log = { info() {}, warn: console.error, error: console.error };
const cpuMs = (): number => Object.values(process.cpuUsage()).reduce((sum, part) => sum + part / 1000, 0);

/** A real room on a real store. Its workers are in this thread, so that each call can be timed. */
class Bench {
  room!: Room;
  /** The CPU time of the calls that only the story makes. */
  storyMs = 0;
  onSoup = (_seed: string): void => {};
  readonly folder = scratchFolder();
  private store!: Store;
  private services!: RoomServices;
  private id = '';

  constructor(private readonly clock: Clock) {}

  async create(seed: SeedOptions, options: NewRoomOptions): Promise<this> {
    this.store = await Store.open({ folder: this.folder }, log, { shares: false });
    const { record, changes } = newRoom(
      patternWork.seed(seed, 2 ** 20),
      { running: true, ...options },
      Date.now(),
    );
    await this.store.call('createRoom', { record, changes, address: '' }, 10);
    this.id = record.id;
    await this.open();
    return this;
  }

  async restart(crashes: boolean): Promise<void> {
    await this.stop(crashes);
    this.store = await Store.open({ folder: this.folder }, log, { shares: false });
    await this.open();
  }

  async end(): Promise<void> {
    await this.stop(true);
    rmSync(this.folder, { recursive: true });
  }

  private async stop(crashes: boolean): Promise<void> {
    if (crashes) this.room.abandon({ code: 'unavailable', message: 'Crashed on purpose.' });
    await this.room.close({ pause: false });
    await Promise.all([this.services.engines.close(), this.services.jobs.close(), this.store.close()]);
  }

  private async open(): Promise<void> {
    const { clock, store } = this;
    const memory = new ServerMemory();
    const limits = roomLimitsOf(DEFAULT_SETTINGS, memory.limit);
    const atOnce = { ...systemClock, after: (_: number, run: () => void) => systemClock.after(0, run) };
    const timed = (work: (call: Call) => unknown) => (call: Call) => {
      if (!['look', 'fate', 'graph', 'begin', 'proceed', 'clip'].includes(call.method)) return work(call);
      const before = cpuMs();
      const result = work(call);
      this.storyMs += cpuMs() - before;
      return result;
    };
    const startEngine = () => {
      const host = new EngineHost();
      return fakeThread<EngineHost>(
        timed((call) => host.answer(call)),
        atOnce,
      );
    };
    const startJobs = () =>
      fakeThread<typeof patternThread>(
        timed((call) => invoke(patternThread, call)),
        atOnce,
      );
    const [engines, jobs] = [
      new EnginePool(limits, log, startEngine, memory),
      new PatternJobs(limits, log, startJobs, memory),
    ];
    this.services = {
      clock,
      limits,
      log,
      engines,
      jobs,
      multicast() {},
      onTick() {},
      mayKeepRunning: async () => true,
    };
    const found = await store.call('findRoom', { linkKind: 'room', id: this.id });
    const storage = new ClaimedRoom(store, await SOLE_OWNERSHIP.claim(found as NonNullable<typeof found>));
    const ledger = await Ledger.open(storage, this.services);
    this.room = new Room(ledger, this.services);
    const { universeChanged } = ledger.listener;
    const noteSoup = (): void => this.onSoup(this.room.story.channel.onShow?.seed ?? '');
    ledger.listener.universeChanged = (sudden) => {
      universeChanged(sudden);
      noteSoup();
    };
    noteSoup();
  }

  /** Watches the broadcast as an embed does, and gives the gzipped bytes a second. */
  async watch(seconds: number): Promise<number> {
    const ask = (address: Parameters<Room['broadcaster']['answer']>[0]) =>
      this.room.broadcaster.answer(address, '', 'view');
    const { recording, segment: first } = JSON.parse(String(await ask({ kind: 'index' })));
    let bytes = 0;
    for (let segment = first + 1; segment <= first + seconds / 2; segment++)
      bytes += gzipSync(await ask({ kind: 'segment', recording, segment })).length;
    return bytes / seconds;
  }
}

async function cost(): Promise<void> {
  const flatOut = { delayMs: 0, generationsPerStep: 64 };
  const scenes: [string, SeedOptions, NewRoomOptions][] = [
    ['Lidka, 40 generations a second', { pattern: LIDKA }, { speed: { delayMs: 25, generationsPerStep: 1 } }],
    ['a gun, flat out', { pattern: classic('Gosper glider gun') }, { speed: flatOut }],
    ['a puffer, flat out', { pattern: classic('Puffer train') }, { speed: flatOut }],
    [
      'a torus of 1,024 x 1,024, flat out',
      { size: [1024, 1024], density: 0.4, rule: 'B2/S' },
      { speed: flatOut },
    ],
    [
      'the soup channel',
      { start: 'soups' },
      { whenSettled: 'reseed', speed: { delayMs: 25, generationsPerStep: 3 } },
    ],
  ];
  for (const [name, seed, options] of scenes) {
    const bench = await new Bench(systemClock).create(seed, options);
    await bench.watch(6);
    const [before, storyBefore] = [cpuMs(), bench.storyMs];
    const rate = await bench.watch(20);
    const [all, story] = [cpuMs() - before, bench.storyMs - storyBefore];
    const share = (100 * story) / all;
    console.log(
      `${name}: the story takes ${story.toFixed(0)} of ${all.toFixed(0)} ms (${share.toFixed(1)}%); a viewer gets ${rate.toFixed(0)} B/s`,
    );
    if (share >= 5) process.exitCode = 1;
    await bench.end();
  }
}

/** Time runs 300 times as fast, so the seconds on each result pass at once. */
async function soak(soups: number): Promise<void> {
  const clock: Clock = {
    now: () => 300 * performance.now(),
    date: () => Date.now(),
    after: (ms, run) => systemClock.after(ms / 300, run),
  };
  const seeds = new Set<string>();
  const bench = new Bench(clock);
  bench.onSoup = (seed) => seed && seeds.add(seed);
  await bench.create(
    { start: 'soups' },
    { whenSettled: 'reseed', speed: { delayMs: 3000, generationsPerStep: 2048 } },
  );
  for (let part = 1; part <= 10; part++) {
    while ((bench.room.story.channel.census?.soups ?? 0) < (soups * part) / 10) await sleep(50);
    await bench.restart(part % 2 === 0);
    const stored = readdirSync(bench.folder)
      .filter((name) => name.endsWith('.db'))
      .reduce((sum, name) => sum + statSync(join(bench.folder, name)).size, 0);
    console.log(
      `${bench.room.story.channel.census?.soups} soups: ${(process.memoryUsage().rss / 2 ** 20).toFixed(0)} MiB resident, ${stored / 1024} KiB stored`,
    );
  }
  const { census, onShow } = bench.room.story.channel;
  const played = [...seeds].filter((seed) => seed !== onShow?.seed);
  await bench.end();
  const expected = new Map<string, number>();
  const fates = played.flatMap((seed) => fate(soup(seed)) ?? []);
  for (const { apgcode, name, count } of fates.flatMap(({ objects }) => objects))
    expected.set(apgcode ?? name, (expected.get(apgcode ?? name) ?? 0) + count);
  const objects = census?.objects ?? [];
  const isEqual =
    census?.soups === fates.length &&
    objects.length === expected.size &&
    objects.every(({ apgcode, name, count }) => expected.get(apgcode ?? name) === count);
  console.log(
    `${census?.soups} soups of ${played.length}, ${objects.length} kinds. The census ${isEqual ? 'equals' : 'DIFFERS FROM'} the library's.`,
  );
  console.log(
    `Commonest: ${objects
      .slice(0, 4)
      .map(({ name, count }) => `${name} ${count}`)
      .join(', ')}. Longest life: ${census?.longest[0].lifespan}.`,
  );
  if (!isEqual) process.exitCode = 1;
}

const [scenario, soups = 10_000] = process.argv.slice(2);
if (scenario !== 'soak') await cost();
if (scenario !== 'cost') await soak(Number(soups));
