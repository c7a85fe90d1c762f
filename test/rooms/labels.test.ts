import { expect, test } from 'vitest';
import { each, hostedRoom } from './people-setup.ts';

const pin = (text, x, y) => ({ text, x, y, width: 1, height: 1 });
const texts = (guest) => guest.labels.map(({ text }) => text);

test("a file's labels and people's are shared, stored, saved, and kept by a clear's snapshot", async () => {
  const pattern = '#C About it\n#C [[ LABEL 1 0 4 "block" ]]\n2o$2o!';
  const { world, host, players, join, done, restart } = await hostedRoom(['Ann'], { pattern });
  const [ann] = players;
  const spectator = await join('Sam', { spectate: true });
  expect([ann.labels, ann.state.notes]).toEqual([
    [pin('block', 1, 0)],
    { name: null, author: null, comments: ['About it'] },
  ]);
  const box = { text: 'yard', x: -5, y: 2, width: 4, height: 3 };
  await done(Promise.all([ann.relabel({ add: [box] }), host.relabel({ add: [pin('far', 2 ** 32 + 9, 9)] })]));
  await done(ann.relabel({ add: [pin('Block', 1, 0)], remove: [pin('block', 1, 0)] }));
  expect(spectator.labels).toMatchObject([box, pin('far', 9, 9), pin('Block', 1, 0)]);

  await restart();
  expect(texts(await join('Bob'))).toEqual(['yard', 'far', 'Block']);
  const file = new TextDecoder().decode(await world.wait(world.room.export({ format: 'rle' })));
  expect(file.match(/^#C .*/gm)).toEqual([
    '#C About it',
    '#C [[ POLYLINE -5 2 -1 2 -1 5 -5 5 -5 2 8 LABEL -5 2 8 "yard" ]]',
    '#C [[ LABEL 9 9 8 "far" ]]',
    '#C [[ LABEL 1 0 8 "Block" ]]',
  ]);

  await done(host.propose({ kind: 'clear' }));
  expect(ann.labels).toEqual([]);
  const [{ id: snapshotId }] = await done(host.snapshots());
  await done(host.propose({ kind: 'restore', snapshotId }));
  expect(texts(ann)).toEqual(['yard', 'far', 'Block']);
});

test("labels obey the right to draw, and a vandal's go with them", async () => {
  const { host, players, join, done, codes } = await hostedRoom(['Ann', 'Bob']);
  const [ann, bob] = players;
  const spectator = await join('Sam', { spectate: true });
  await done(host.protect({ box: { x: 0, y: 0, width: 9, height: 9 }, playerIds: [ann.self.id] }));
  await done(ann.relabel({ add: [pin('mine', 1, 1)] }));
  await done(bob.relabel({ add: [pin('rude', 20, 1)] }));
  const inArea = {
    add: () => bob.relabel({ add: [pin('x', 2, 2)] }),
    remove: () => bob.relabel({ remove: [pin('mine', 1, 1)] }),
  };
  expect(await codes(inArea)).toEqual(each(inArea, 'protected'));
  await done(host.configure({ locked: true }));
  expect(
    await codes({
      spectator: () => spectator.relabel({ add: [pin('x', 30, 0)] }),
      locked: () => ann.relabel({ add: [pin('x', 30, 0)] }),
      blank: () => host.relabel({ add: [pin(' ', 30, 0)] }),
    }),
  ).toEqual({ spectator: 'spectator', locked: 'locked', blank: 'bad-request' });
  await done(host.removeVandal(bob.self.id));
  expect(texts(ann)).toEqual(['mine']);
});

test('a guest removes only their own labels', async () => {
  const { host, players, done, world } = await hostedRoom(['Gus']);
  const [guest] = players;
  await done(host.setRole(guest.self.id, 'guest'));
  await done(host.relabel({ add: [pin('gun', 1, 1)] }));
  await done(guest.relabel({ add: [pin('mine', 5, 1)] }));
  expect(await world.refusal(guest.relabel({ remove: guest.labels }))).toBe('forbidden');
  await done(guest.relabel({ remove: [pin('mine', 5, 1)] }));
  expect(texts(host)).toEqual(['gun']);
});

test("a guest cannot take up all of a room's labels", async () => {
  const { host, players, done, world } = await hostedRoom(['Gus']);
  const [guest] = players;
  await done(host.setRole(guest.self.id, 'guest'));
  const pins = Array.from({ length: 11 }, (_, x) => pin('mine', x, 0));
  expect(await world.refusal(guest.relabel({ add: pins }))).toBe('full');
  await done(guest.relabel({ add: pins.slice(0, 10) }));
  expect(await world.refusal(guest.relabel({ add: [pins[10]] }))).toBe('full');
  await done(guest.relabel({ add: [pins[10]], remove: [pins[0]] }));
  expect(host.labels).toMatchObject(pins.slice(1));
});

test('a label that waits behind a long revert is refused if its author is muted meanwhile', async () => {
  const { host, players, done, world } = await hostedRoom(['Ann'], { size: [256, 256], density: 0.4 });
  const [ann] = players;
  const { id } = await done(host.draw([[0, 0]]));
  await done(host.propose({ kind: 'step', generations: 300 }));
  const revert = host.propose({ kind: 'revert', edits: [id] });
  const label = ann.relabel({ add: [pin('rude', 1, 1)] }).catch(({ code }) => code);
  await done(Promise.all([host.setRole(ann.self.id, 'muted'), revert]));
  expect([await world.wait(label), host.labels]).toEqual(['forbidden', []]);
});
