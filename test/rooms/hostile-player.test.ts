// A hostile player sends whatever their role allows, in bursts and under small limits, while others work.
// `HOSTILE_SEEDS=200 pnpm test hostile-player` runs more seeds.
import { expect, test } from 'vitest';
import { seededRandom } from '../support/seeded-random.ts';
import { block, EVERYWHERE, hostedRoom } from './people-setup.ts';
import { GLIDER } from './world.ts';

const SMALL = {
  memoryMib: 32,
  limits: { journalBytes: 24_000, snapshotsPerRoom: 12, snapshotBytes: 600_000, checkpointBytes: 20_000 },
};
const ROUNDS = 30;
const SEEDS = Array.from({ length: Number(process.env.HOSTILE_SEEDS ?? 6) }, (_, index) => index + 1);

/** Each is a list of calls, of which any may be refused. */
function attacksOf(world, vic, below) {
  const pick = (list) => list[below(list.length)];
  const propose = (kind, fields) => () => vic.propose({ kind, ...fields?.() });
  const scattered = () => Array.from({ length: 20 + below(150) }, (_, at) => [32 * at + below(4), below(4)]);
  const draw = () => vic.draw(scattered());
  const step = propose('step', () => ({ generations: 1 + below(3) }));
  const rewind = propose('rewind', () => ({ generations: 1 + below(6) }));
  const onAnEdit = (kind) => async () => vic.propose({ kind, edits: [pick(await vic.history())?.id ?? 1] });
  const onAPlayer = (kind) => propose(kind, () => ({ playerId: pick(vic.presence.players).id }));
  const load = async () => {
    const { uploadId } = await world.room.addUpload(Buffer.from(GLIDER));
    return vic.propose({ kind: 'load', uploadId });
  };
  const restore = async () =>
    vic.propose({ kind: 'restore', snapshotId: pick(await vic.snapshots())?.id ?? 'none' });
  return [
    [draw],
    [() => vic.draw(scattered(), false)],
    [() => vic.edit({ clearBox: EVERYWHERE })],
    [draw, propose('undo')],
    [propose('redo')],
    [step],
    [rewind],
    [step, draw, rewind],
    [propose('rewind', () => ({ to: 0 })), draw],
    [propose('goto', () => ({ generation: below(20), keptFuture: below(2) === 0 }))],
    [propose('rule', () => ({ rule: pick(['B/S', 'B3/S23', 'B36/S23']) })), step],
    [onAnEdit('revert')],
    [onAnEdit('reinstate')],
    [onAPlayer('revert')],
    [onAPlayer('reinstate')],
    [draw, propose('clear')],
    [load],
    [restore],
    [() => vic.propose({ kind: 'restart' })],
    [() => vic.propose({ kind: 'replay', to: 0 }), draw],
    [restore, draw],
    [() => vic.saveSnapshot('Junk')],
    [() => vic.relabel({ remove: vic.labels })],
    [() => vic.relabel({ add: [{ text: 'Junk', x: below(99), y: 9 }] })],
  ];
}

/** Everything that the host can get to see: in the room's timeline and in each snapshot, without the vandal. */
async function recoverable({ world, host, done, restart }, vandalId) {
  const found = new Set();
  await done(host.removeGuest(vandalId));
  const snapshots = await done(host.snapshots());
  const putBack = world.storage.backUp();
  for (const snapshot of [null, ...snapshots]) {
    putBack();
    await restart();
    if (snapshot) await done(host.propose({ kind: 'restore', snapshotId: snapshot.id }));
    await done(host.removeVandal(vandalId));
    const edits = (await done(host.history({ limit: 1000 }))).filter(({ reverted }) => !reverted);
    for (const generation of new Set([host.generation, ...edits.map((edit) => edit.generation)]))
      for (const cell of await world.cells(generation)) found.add(`cell ${cell}`);
    for (const { text } of host.labels) found.add(`label ${text}`);
    if (snapshot) found.add(`snapshot ${snapshot.name}`);
  }
  return found;
}

test.for(SEEDS)("the host can bring back everyone else's work: seed %i", async (seed) => {
  const random = seededRandom(seed * 7919);
  const below = (count) => Math.floor(random() * count);
  const room = await hostedRoom(['Ann', 'Bob', 'Vic'], SMALL);
  const { world, host, players, done, restart } = room;
  const [ann, bob, vic] = players;
  await done(host.configure({ guestCells: 1000 }));
  if (seed % 3 === 0) await done(host.setRole(vic.self.id, 'guest'));
  const attacks = attacksOf(world, vic, below);
  const acknowledged = [];
  const codes = new Set();
  const work = async (call, ...items) => {
    if ((await world.refusal(call)) === 'accepted') acknowledged.push(...items);
  };

  for (let round = 0; round < ROUNDS; round++) {
    const [worker, task, name] = [[ann, bob, host][below(3)], below(12), `Work ${round}`];
    // Blocks stand still, so each shows for as long as nobody harms it.
    const cells = block(32 * round, 1);
    if (task < 4) await work(worker.draw(cells), ...cells.map((cell) => `cell ${cell}`));
    if (task === 4) await work(worker.relabel({ add: [{ text: name, x: round, y: 0 }] }), `label ${name}`);
    if (task === 5) await work(worker.saveSnapshot(name), `snapshot ${name}`);
    if (task === 6) await restart();
    const attack = attacks[below(attacks.length)];
    for (let left = [1, 1, 3, 14][below(4)]; left > 0; left--)
      for (const call of attack) codes.add(await world.refusal(call()));
    await world.clock.advance(5000);
  }

  expect([codes.has('accepted'), codes.has(undefined), acknowledged.length > 0]).toEqual([true, false, true]);
  const found = await recoverable(room, vic.self.id);
  expect(acknowledged.filter((item) => !found.has(item))).toEqual([]);
});
