import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import {
  anyPatch,
  anyWorld,
  editOf,
  editPlain,
  GLIDER,
  listCells,
  moved,
  plainOf,
  stateOf,
} from '../../../test/support/random-worlds.ts';
import { Kernel } from '../algorithms/chunks/kernel.ts';
import { MemoryRefusal } from '../algorithms/memory.ts';
import { openUniverse } from '../algorithms/open-universe.ts';
import { encodeState } from '../cells/universe-state.ts';
import { Timeline } from './timeline.ts';

const MEBIBYTE = 2 ** 20;

class Budget {
  used = 0;
  constructor(public limit = Number.POSITIVE_INFINITY) {}
  take(bytes) {
    if (this.used + bytes > this.limit) return false;
    this.used += bytes;
    return true;
  }
  count(bytes) {
    this.used += bytes;
  }
  refusal() {
    return new MemoryRefusal('full', 'No memory.');
  }
}

const cellsOf = (universe) => listCells(universe.cells(), universe.size).join(' ');

/** Blocks that touch the corner of their chunk, far apart: each needs three empty neighbours. */
function corners(count) {
  const block = [0, 1, 2, 3].map((at) => [at & 1, at >> 1]);
  return [...Array(count).keys()].flatMap((at) => moved(block, (at % 100) * 128, Math.floor(at / 100) * 128));
}

test('empty neighbours are reserved before they are made, and given back after a refusal', () => {
  const memory = new Budget(8 * MEBIBYTE);
  const own = vi.spyOn(Kernel, 'own');
  const universe = openUniverse(encodeState(stateOf({ cells: corners(10_000) })), { memory });
  const [loaded, before] = [memory.used, universe.encode()];
  expect(() => universe.advance(1)).toThrow('No memory.');
  // A WebAssembly memory takes half as many pages again as it touches.
  expect(own.mock.results[0].value.memoryBytes).toBeLessThan(1.5 * memory.limit);
  expect(memory.used).toBeLessThan(1.1 * loaded);
  expect(Buffer.compare(universe.encode(), before)).toBe(0);

  memory.limit = 32 * MEBIBYTE;
  universe.advance(1);
  expect([universe.population, universe.bytes]).toEqual([40_000, memory.used]);
  expect(memory.used).toBeGreaterThan(40_000 * 320);
  universe.dispose();
  expect(memory.used).toBe(0);
});

test('a state or an edit that does not fit is refused, and erasing never is', () => {
  const memory = new Budget(MEBIBYTE);
  expect(() => openUniverse(stateOf({ cells: corners(5000) }), { memory })).toThrow('No memory.');
  expect(memory.used).toBe(0);
  const universe = openUniverse(stateOf({ cells: corners(1000) }), { memory });
  expect(() => universe.apply(editOf([], corners(3000)))).toThrow('No memory.');
  memory.limit = 0;
  universe.apply(editOf(corners(999), []));
  expect(universe.population).toBe(4);
});

test('a timeline that is refused again and again still equals the plain implementation', () => {
  let refusals = 0;
  const property = fc.property(anyWorld, anyPatch, fc.nat(6), (world, patch, back) => {
    const memory = new Budget();
    const far = corners(40).map(([x, y]) => [x % world.size[0], y % world.size[1]]);
    const timeline = Timeline.start(stateOf(world), { memory });
    const insist = (work) => {
      for (memory.limit = memory.used; ; memory.limit += 20_000) {
        try {
          return work();
        } catch (error) {
          if (!(error instanceof MemoryRefusal)) throw error;
          refusals++;
        }
      }
    };
    const plain = plainOf(world);
    const past = [];
    for (let generation = 0; generation < 6; generation++) {
      const cells = [patch, far][generation] ?? [];
      if (cells.length > 0) insist(() => timeline.edit(editOf([], cells, world.size)));
      editPlain(plain, [], cells);
      past.push(plain.cells().join(' '));
      insist(() => timeline.advance(1));
      plain.step();
    }
    past.push(plain.cells().join(' '));
    expect(cellsOf(timeline.universe)).toBe(past[6]);
    const replay = timeline.seek(back);
    insist(() => replay.advance());
    timeline.rewind(replay);
    expect(cellsOf(timeline.universe)).toBe(past[back]);
    timeline.dispose();
    expect(memory.used).toBe(0);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
  expect(refusals).toBeGreaterThan(100);
});

test('checkpoints and hashes are counted, and done without when memory is short', () => {
  const [plenty, short] = [new Budget(), new Budget(400_000)].map((memory) => {
    const timeline = Timeline.start(stateOf({ cells: GLIDER }), { algorithm: 'chunks', memory });
    timeline.advance(200_000);
    expect(timeline.universe.bounds).toMatchObject({ x: 50_000, y: 50_000 });
    return memory.used;
  });
  expect(plenty).toBeGreaterThan(200_000 * 8);
  expect(short).toBeLessThan(400_000);
});

test('a verdict that there is no memory to confirm comes later, and exact', () => {
  const memory = new Budget();
  const timeline = Timeline.start(stateOf({ size: [20, 20], cells: GLIDER }), { memory });
  memory.limit = memory.used;
  timeline.advance(500);
  expect([timeline.generation, timeline.verdict, timeline.isSettled]).toEqual([500, null, true]);
  memory.limit = MEBIBYTE;
  timeline.advance(80);
  expect(timeline.verdict).toEqual({ kind: 'periodic', since: 0, period: 80 });
});

test('a long journal is counted near its own size, and can be cut anywhere', () => {
  const memory = new Budget();
  let timeline = Timeline.start(stateOf({ rule: 'B/S012345678' }), { memory });
  let edits = 0;
  for (let at = 0; at < 10_000; at++) {
    edits += timeline.edit(editOf([], [[at % 100, Math.floor(at / 100)]])).edit.length;
    if (at % 100 === 99) timeline.advance(1);
  }
  expect(memory.used).toBeGreaterThan(edits);
  expect(memory.used).toBeLessThan(edits + 10_000 * 20 + 400_000);

  timeline = Timeline.resume(structuredClone(timeline.record()));
  const arrived = (generation) => {
    const replay = timeline.seek(generation);
    replay.advance();
    return replay;
  };
  timeline.forget(arrived(14).checkpoint());
  for (const generation of [99, 98, 61, 15, 14]) {
    timeline.rewind(arrived(generation));
    const made = (generation + 1) * 100;
    expect([timeline.sequence, timeline.universe.population]).toEqual([made, made]);
    expect(timeline.edit(editOf([], [[0, 0]])).sequence).toBe(made + 1);
  }
});
