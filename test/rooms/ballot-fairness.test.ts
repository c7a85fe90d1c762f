import { describe, expect, test } from 'vitest';
import { roomOf, STEP } from './voters.ts';
import { GLIDER, socketOf } from './world.ts';

const SLOWER = { kind: 'speed', delayMs: 100, generationsPerStep: 1 };
const lastLine = (player) => player.chat.at(-1).text;

describe('goto', () => {
  test.for([10, 90, 400])(
    'lands on generation %i, however far the room ran during its ballot',
    async (generation) => {
      const { world, players, open, vote, agree } = await roomOf(2);
      await agree({ kind: 'run' });
      await world.clock.advance(2000);
      await open(players[0], { kind: 'goto', generation });
      await world.clock.advance(5000);
      await vote(players[1], true);
      await world.clock.advance(500);
      expect([players[1].generation, players[1].running]).toEqual([generation, false]);
      expect(await world.cells()).toEqual(world.plainReplay(generation).cells());
    },
  );

  test('is refused before the start of the past', async () => {
    const { world, players } = await roomOf(1, { pattern: `#CXRLE Gen=50\n${GLIDER}` });
    expect(await world.refusal(players[0].propose({ kind: 'goto', generation: 49 }))).toBe('bad-request');
  });
});

describe('a voter', () => {
  test.for(['drops', 'leaves'])('who %s keeps the vote that they cast, and is told of it', async (how) => {
    const { world, players, open, vote } = await roomOf(2);
    const voter = await world.join({ token: 'voter' });
    const ballot = await open(players[0], STEP);
    await vote(voter, false);
    if (how === 'drops') socketOf(voter).cut();
    else voter.leave();
    await world.clock.advance(20);
    const again = await world.join({ token: 'voter' });
    expect(socketOf(again).sent('welcome')).toMatchObject([{ vote: false, ballot: { no: 1, voters: 3 } }]);
    await world.clock.advance(10_000);
    expect(ballot.outcome).toEqual({ passed: false });
  });

  test('whose connection drops keeps their place', async () => {
    const { world, players, open, vote } = await roomOf(2);
    const ballot = await open(players[0], STEP);
    socketOf(players[1]).cut();
    await world.clock.advance(2000);
    await vote(players[1], false);
    expect([ballot.outcome, players[0].generation]).toEqual([{ passed: false }, 0]);
  });

  test.for([true, false])('whose %s comes late is not counted on the next ballot', async (yes) => {
    const { world, players, open, vote } = await roomOf(2);
    const slow = await world.join({ delayMs: 500 });
    await open(players[0], STEP);
    await world.clock.advance(500);
    const late = slow.vote(yes).catch(({ code }) => code);
    await vote(players[1], true);
    await open(players[1], { kind: 'clear' });
    expect(await world.wait(late)).toBe('no-ballot');
    expect(players[0].ballot).toMatchObject({ title: 'Clear the universe', yes: 1, no: 0 });
    expect(slow.ownVote).toBeNull();
  });

  test('who asks for a vote on repeats casts none on a ballot that opens meanwhile', async () => {
    const { world, players, open, agree } = await roomOf(3);
    await agree(STEP);
    await open(players[0], SLOWER);
    await world.refusal(players[1].vote(false, null));
    expect(players[0].ballot).toMatchObject({ yes: 1, no: 0 });
  });

  test('sees in every tab how they voted, also by proposing the same', async () => {
    const { world, players, open, vote } = await roomOf(4);
    const tabs = [await world.join({ token: 'voter' }), await world.join({ token: 'voter' })];
    const shown = () => [...tabs, ...players.slice(0, 2)].map(({ ownVote }) => ownVote);
    await open(players[0], STEP);
    expect(shown()).toEqual([null, null, true, null]);
    await vote(tabs[0], false);
    expect(shown()).toEqual([false, false, true, null]);
    await open(tabs[1], STEP);
    expect(shown()).toEqual([true, true, true, null]);
    await vote(players[2], true);
    expect(shown()).toEqual([null, null, null, null]);
  });

  test('in a crowd sees their vote on a ballot of which they hear later', async () => {
    const { world, players, open } = await roomOf(40);
    players[0].propose(STEP).catch(() => {});
    await open(players[1], STEP);
    await world.clock.advance(1000);
    expect(players.slice(0, 3).map(({ ownVote }) => ownVote)).toEqual([true, true, null]);
  });

  test('is one for having chatted', async () => {
    const { world, players, open } = await roomOf(2);
    await world.clock.advance(61_000);
    await world.wait(players[1].say('Wait for me'));
    await open(players[0], STEP);
    expect(players[1].ballot).toMatchObject({ voters: 2 });
  });
});

describe('a ballot', () => {
  test.for(['leaves', 'stays away'])('is withdrawn when its proposer %s', async (how) => {
    const { world, players, open } = await roomOf(3);
    await open(players[0], STEP);
    if (how === 'stays away') socketOf(players[0]).cut();
    players[0].leave();
    await world.clock.advance(how === 'leaves' ? 50 : 5050);
    expect([players[1].ballot, lastLine(players[1])]).toEqual([
      null,
      'Player 0: Step 4 generations (withdrawn)',
    ]);
  });

  test('outlasts a reload of its proposer', async () => {
    const { world, players, open, vote } = await roomOf(3);
    await open(players[0], STEP);
    socketOf(players[0]).cut();
    await world.clock.advance(7000);
    await vote(players[1], true);
    expect(players[2].generation).toBe(4);
  });

  test('that a restart interrupts is recorded as that, and its id is not used again', async () => {
    const { world, players, open } = await roomOf(2);
    await open(players[0], STEP);
    const { id } = players[1].ballot;
    await world.wait(world.room.close({ pause: false }));
    await world.reopen();
    await world.clock.advance(2000);
    expect(lastLine(players[1])).toBe('Player 0: Step 4 generations (interrupted)');
    await open(players[0], STEP);
    expect(players[1].ballot.id).toBeGreaterThan(id);
  });

  test('whose proposal then fails is not recorded as passed', async () => {
    const { world, players, vote } = await roomOf(2);
    const host = await world.join({ hostKey: world.hostKey });
    const { id } = await world.wait(host.saveSnapshot('Start'));
    const outcome = players[0].propose({ kind: 'restore', snapshotId: id }).catch(({ code }) => code);
    await world.clock.advance(50);
    await world.wait(host.deleteSnapshot(id));
    await vote(players[1], true);
    expect(await world.wait(outcome)).toBe('not-found');
    expect(host.chat.map(({ text }) => text)).toEqual([
      expect.stringMatching(/\(agreed 2 to 0, but failed: /),
    ]);
  });
});

describe('a pause during another ballot', () => {
  async function asked(other) {
    const room = await roomOf(3);
    const { players, open, agree } = room;
    await agree({ kind: 'run' });
    await open(players[0], other);
    return { ...room, pause: await open(players[1], { kind: 'pause' }) };
  }

  test.for([true, false])('holds the room at once, and is voted on next: %s', async (passed) => {
    const { world, players, vote, pause } = await asked(SLOWER);
    const { generation } = players[2];
    await world.clock.advance(2000);
    expect(players[2].ballot).toMatchObject({ proposal: SLOWER, pauseAskedBy: { name: 'Player 1' } });
    await vote(players[2], true);
    expect([players[2].ballot.title, players[2].generation]).toEqual(['Pause', generation]);
    await vote(players[0], passed);
    if (!passed) await vote(players[2], false);
    await world.clock.advance(1000);
    expect([pause.outcome, players[2].generation === generation]).toEqual([{ passed }, passed]);
  });

  test('needs no vote if that one pauses the room', async () => {
    const { players, vote, pause } = await asked(STEP);
    await vote(players[2], true);
    expect([pause.outcome, players[2].ballot, players[2].running]).toEqual([{ passed: true }, null, false]);
  });
});

test('with drawing locked, only the host can clear, load or restore', async () => {
  const { world, players, open } = await roomOf(2);
  const host = await world.join({ hostKey: world.hostKey });
  const { id: snapshotId } = await world.wait(host.saveSnapshot('Start'));
  const { uploadId } = await world.wait(world.room.addUpload(Buffer.from(GLIDER)));
  const underWay = await open(players[0], { kind: 'clear' });
  await world.wait(host.configure({ locked: true }));
  for (const proposal of [{ kind: 'clear' }, { kind: 'load', uploadId }, { kind: 'restore', snapshotId }]) {
    expect(await world.refusal(players[1].propose(proposal))).toBe('locked');
  }
  expect(underWay.outcome).toEqual({ passed: false });
  await open(host, { kind: 'clear' });
  expect(players[1].ballot.title).toBe('Clear the universe');
});

test('the right to repeat a rewind names its length, and each repeat is recorded', async () => {
  const { players, open, agree } = await roomOf(2);
  const back = { kind: 'rewind', generations: 1 };
  await agree(STEP);
  await agree(back);
  expect(players[1].state.repeat.title).toBe('Rewind 1 generation');
  await open(players[0], back);
  expect(lastLine(players[1])).toBe('Player 0: Rewind to generation 2');
});

test('everyone hears when a snapshot is saved or deleted', async () => {
  const { world, players } = await roomOf(1);
  const host = await world.join({ hostKey: world.hostKey });
  const versions = [players[0].state.snapshotsVersion];
  players[0].on('state', ({ snapshotsVersion }) => versions.push(snapshotsVersion));
  const { id } = await world.wait(host.saveSnapshot('One'));
  await world.wait(host.saveSnapshot('Two'));
  await world.wait(host.deleteSnapshot(id));
  await world.clock.advance(50);
  expect(new Set(versions).size).toBe(4);
});
