import { expect, test } from 'vitest';
import { block, cellsOf, EVERYWHERE, each, hostedRoom, row } from './people-setup.ts';

const STEP = { kind: 'step', generations: 1 };

function moderating(actor, playerId) {
  return {
    setRole: () => actor.setRole(playerId, 'builder'),
    promoteSelf: () => actor.setRole(actor.self.id, 'moderator'),
    protect: () => actor.protect({ box: EVERYWHERE, playerIds: [] }),
    unprotect: () => actor.unprotect('area'),
    plots: () => actor.layOutPlots(null),
    people: () => actor.people(),
    remove: () => actor.removeGuest(playerId),
    removeVandal: () => actor.removeVandal(playerId),
    letBack: () => actor.letBack(playerId),
    veto: () => actor.veto(),
    ...hosting(actor, playerId),
  };
}

function hosting(actor, playerId) {
  return {
    configure: () => actor.configure({ newcomerRole: 'builder' }),
    replaceLink: () => actor.replaceLink('player'),
    invite: () => actor.invite(playerId),
  };
}

test.each([
  ['a muted player', 'forbidden'],
  ['a spectator', 'spectator'],
])('%s changes nothing, not even their own earlier edits', async (_, code) => {
  const {
    world,
    host,
    players: [ann],
    join,
    done,
    codes,
  } = await hostedRoom(['Ann']);
  const kept = await done(ann.draw(block(0, 0)));
  const undone = await done(ann.draw(block(9, 0)));
  await done(ann.undo());
  const snapshot = await done(host.saveSnapshot('Before'));
  // A moderator who only watches has no rights either.
  await done(host.setRole(ann.self.id, code === 'spectator' ? 'moderator' : 'muted'));
  const actor = code === 'spectator' ? await join('Ann', { spectate: true }) : ann;
  const proposals = [
    ...['run', 'pause', 'clear', 'undo', 'redo'].map((kind) => ({ kind })),
    STEP,
    { kind: 'rewind', to: 0 },
    { kind: 'goto', generation: 3 },
    { kind: 'rule', rule: 'B2/S' },
    { kind: 'restore', snapshotId: snapshot.id },
    { kind: 'revert', edits: [kept.id] },
    { kind: 'reinstate', edits: [undone.id] },
  ];
  const calls = {
    draw: () => actor.draw([[5, 5]]),
    clearBox: () => actor.edit({ clearBox: EVERYWHERE }),
    ...Object.fromEntries(proposals.map((proposal) => [proposal.kind, () => actor.propose(proposal)])),
    vote: () => actor.vote(true),
    say: () => actor.say('hello'),
    rename: () => actor.rename('Loud'),
    snapshot: () => actor.saveSnapshot('Mine'),
    ...moderating(actor, ann.self.id),
  };
  expect(await codes(calls)).toEqual(each(calls, code));
  expect(await world.cells()).toEqual(block(0, 0));
});

test('each role reaches only the commands of its rank', async () => {
  const {
    world,
    host,
    players: [ann, bob, mod, other],
    done,
    codes,
  } = await hostedRoom(['Ann', 'Bob', 'Mod', 'Other']);
  expect(host.presence.players.map(({ role }) => role)).toEqual(['moderator', ...Array(4).fill('builder')]);
  const byBuilder = moderating(ann, bob.self.id);
  expect(await codes(byBuilder)).toEqual(each(byBuilder, 'forbidden'));
  for (const { self } of [mod, other]) await done(host.setRole(self.id, 'moderator'));
  const beyondModerator = {
    ...hosting(mod, bob.self.id),
    promote: () => mod.setRole(bob.self.id, 'moderator'),
    demote: () => mod.setRole(other.self.id, 'guest'),
    muteHost: () => mod.setRole(host.self.id, 'muted'),
    removeHost: () => mod.removeVandal(host.self.id),
    removeModerator: () => mod.removeGuest(other.self.id),
  };
  expect(await codes(beyondModerator)).toEqual(each(beyondModerator, 'forbidden'));
  expect(await world.refusal(mod.setRole('0123456789abcdef', 'guest'))).toBe('not-found');
  expect(await world.refusal(mod.setRole(bob.self.id, 'king'))).toBe('bad-request');
  await done(mod.setRole(bob.self.id, 'guest'));
  expect([bob.self.role, ann.presence.players[2].role]).toEqual(['guest', 'guest']);

  // A moderator reverts without a ballot, also where only the host decides and draws.
  await done(ann.draw(block(0, 0)));
  await done(host.configure({ policy: 'host', locked: true }));
  expect(await world.refusal(ann.propose({ kind: 'undo' }))).toBe('locked');
  expect(await world.refusal(mod.propose(STEP))).toBe('forbidden');
  await done(mod.propose({ kind: 'revert', playerId: ann.self.id }));
  expect(await world.cells()).toEqual([]);
});

test("a guest's budget is spent, refills with time, and is not refilled by coming back", async () => {
  const { world, host, join, done } = await hostedRoom([]);
  await done(host.configure({ newcomerRole: 'guest', guestCells: 60 }));
  const guest = await join('Gus');
  expect(guest.access.budget).toEqual({ cells: 60, most: 60, perSecond: 1 });
  // These share a batch.
  const atOnce = [0, 1, 2, 3].map((y) =>
    guest.draw(row(25, 0, y)).then(
      () => 'accepted',
      ({ code }) => code,
    ),
  );
  expect(await done(Promise.all(atOnce))).toEqual(['accepted', 'accepted', 'over-budget', 'over-budget']);
  expect(guest.access.budget.cells).toBe(10);
  guest.leave();
  const back = await join('Gus');
  expect(back.access.budget.cells).toBe(10);
  await expect(world.wait(back.draw(row(25, 0, 5)))).rejects.toThrow(
    'That would change 25 cells. You have 10 left, and enough in 15 seconds.',
  );
  await world.clock.advance(15_000);
  await done(back.draw(row(25, 0, 5)));
  // Undo is free, and redo costs what drawing does.
  await done(back.undo());
  expect(await world.refusal(back.redo())).toBe('over-budget');
  await world.clock.advance(600_000);
  expect(await world.refusal(back.draw(row(61, 0, 9)))).toBe('over-budget');
  await done(back.redo());
  expect([back.access.budget.cells, back.population]).toEqual([35, 75]);
});

test("a restart does not refill a guest's budget", async () => {
  const { world, host, join, done, restart } = await hostedRoom([]);
  await done(host.configure({ newcomerRole: 'guest', guestCells: 60 }));
  const guest = await join('Gus');
  await done(guest.draw(row(50)));
  await restart();
  expect(await world.refusal(guest.draw(row(20, 0, 5)))).toBe('over-budget');
  expect(await world.refusal(guest.draw(row(10, 0, 5)))).toBe('accepted');
});

test('no command takes a guest past the budget, or lets them replace the universe', async () => {
  const {
    world,
    host,
    players: [gus],
    done,
    codes,
  } = await hostedRoom(['Gus']);
  const wall = Array.from({ length: 60 }, (_, index) => block(index * 4, 0)).flat();
  const snapshot = await done(host.saveSnapshot('Empty'));
  const { uploadId } = await world.wait(world.room.addUpload(Buffer.from('3o!')));
  const rule = async () => (await done(host.history())).find((entry) => entry.rule).id;
  await done(host.propose({ kind: 'rule', rule: 'B36/S23' }));
  await done(host.propose(STEP));
  const built = await done(host.draw(wall));
  await done(gus.draw(wall.map(([x, y]) => [x, y + 10])));
  const erased = await done(gus.edit({ clearBox: EVERYWHERE }));
  await done(gus.undo());
  await done(host.setRole(gus.self.id, 'guest'));
  const before = await world.cells();

  const tooMuch = {
    selectAllAndDelete: () => gus.edit({ clearBox: EVERYWHERE }),
    erase: () => gus.draw(wall, false),
    paste: () => gus.edit({ set: cellsOf(row(201, 0, 50)) }),
    move: () => gus.edit({ clear: cellsOf(wall.slice(0, 120)), set: cellsOf(row(120, 0, 50)) }),
    undo: () => gus.undo(),
    redo: () => gus.redo(),
    revert: () => gus.propose({ kind: 'revert', edits: [built.id] }),
    reinstate: () => gus.propose({ kind: 'reinstate', edits: [erased.id] }),
    rewind: () => gus.propose({ kind: 'rewind', generations: 1 }),
    goto: () => gus.propose({ kind: 'goto', generation: 0 }),
  };
  expect(await codes(tooMuch)).toEqual(each(tooMuch, 'over-budget'));
  const ruleId = await rule();
  const forbidden = {
    clear: () => gus.propose({ kind: 'clear' }),
    load: () => gus.propose({ kind: 'load', uploadId }),
    restore: () => gus.propose({ kind: 'restore', snapshotId: snapshot.id }),
    rule: () => gus.propose({ kind: 'rule', rule: 'B2/S' }),
    revertPerson: () => gus.propose({ kind: 'revert', playerId: host.self.id }),
    revertRule: () => gus.propose({ kind: 'revert', edits: [ruleId] }),
  };
  expect(await codes(forbidden)).toEqual(each(forbidden, 'forbidden'));
  expect(await world.cells()).toEqual(before);
  await done(gus.propose(STEP));
  await done(gus.propose({ kind: 'rewind', generations: 1 }));

  await done(host.propose({ kind: 'rewind', to: 0 }));
  expect(await world.refusal(gus.propose({ kind: 'goto', generation: 1, keptFuture: true }))).toBe(
    'over-budget',
  );
});

test('a lower role for newcomers spares those who were there, and roles outlast a restart', async () => {
  const {
    host,
    players: [ann, bob, cy],
    join,
    done,
    restart,
  } = await hostedRoom(['Ann', 'Bob', 'Cy']);
  bob.leave();
  await done(host.setRole(cy.self.id, 'muted'));
  await done(host.configure({ newcomerRole: 'guest' }));
  const dee = await join('Dee');
  await restart();
  const everyone = [ann, await join('Bob'), cy, dee];
  expect(everyone.map(({ self }) => self.role)).toEqual(['builder', 'builder', 'muted', 'guest']);
  await done(host.configure({ newcomerRole: 'builder' }));
  expect(everyone.map(({ self }) => self.role)).toEqual(['builder', 'builder', 'muted', 'builder']);
  expect(dee.access.budget).toBeNull();
  cy.leave();
  expect((await join('Cy', { name: 'Something rude' })).self.name).toBe('Cy');
});

test('the host sets how long a ballot lasts, a moderator vetoes one, and the muted are no voters', async () => {
  const {
    world,
    host,
    players: [ann, bob, mod],
    done,
  } = await hostedRoom(['Ann', 'Bob', 'Mod'], { settings: { policy: 'vote' } });
  await done(host.configure({ ballotSeconds: 30 }));
  await done(host.setRole(mod.self.id, 'moderator'));
  const vetoed = ann.propose(STEP);
  await world.clock.advance(29_000);
  expect(host.ballot).toMatchObject({ voters: 4 });
  await done(mod.veto());
  expect([await vetoed, host.generation]).toEqual([{ passed: false }, 0]);
  expect(host.chat.at(-1).text).toBe('Ann: Step 1 generation (vetoed)');
  expect(await world.refusal(ann.propose(STEP))).toBe('cooldown');
  expect(await world.refusal(mod.veto())).toBe('no-ballot');

  const silenced = bob.propose(STEP);
  await world.clock.advance(50);
  await done(mod.setRole(bob.self.id, 'muted'));
  expect(await silenced).toEqual({ passed: false });
  const timedOut = host.propose(STEP);
  await world.clock.advance(50);
  expect(host.ballot.voters).toBe(3);
  await world.clock.advance(30_000);
  expect(await timedOut).toEqual({ passed: true });
});

test('a name that is held gets a number, and only hosts and moderators hold theirs while away', async () => {
  const {
    host,
    players: [ann, mod],
    join,
    done,
    restart,
    world,
  } = await hostedRoom(['Ann', 'Mod']);
  const nameOf = async (name, more) => {
    const visitor = await world.join({ name, ...more });
    visitor.leave();
    return visitor.self.name;
  };
  expect(await nameOf('ann')).toBe('ann 2');
  expect(await nameOf('Ａn\u200bn')).toBe('Ａn\u200bn 2');
  expect((await join('Ann')).self.name).toBe('Ann');
  await done(mod.rename('Host'));
  expect(mod.self.name).toBe('Host 2');
  await done(ann.rename('x'.repeat(40)));
  expect(await nameOf('x'.repeat(40))).toBe(`${'x'.repeat(38)} 2`);

  await done(host.setRole(mod.self.id, 'moderator'));
  await done(mod.rename('Mo'));
  const bob = await join('Bob');
  for (const leaver of [host, mod, bob]) leaver.leave();
  await restart();
  expect([await nameOf('Host'), await nameOf('Mo'), await nameOf('Bob')]).toEqual(['Host 2', 'Mo 2', 'Bob']);
  expect(await nameOf('Host', { hostKey: world.hostKey })).toBe('Host');
});

test('muting takes away the stroke that a player is showing', async () => {
  const { world, host, players, done } = await hostedRoom(['Ann']);
  const [ann] = players;
  await done(host.view({ x: 0, y: 0, width: 64, height: 64 }));
  ann.point({ cursor: { x: 9, y: 1 }, ghost: { alive: true, path: [0, 1, 9, 1] } });
  await world.clock.advance(300);
  expect(host.pointers).toMatchObject([{ ghost: { path: [0, 1, 9, 1] } }]);
  await done(host.setRole(ann.self.id, 'muted'));
  await world.clock.advance(300);
  expect(host.pointers).toMatchObject([{ cursor: { x: 9, y: 1 }, ghost: null }]);
});
