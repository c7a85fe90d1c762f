import { describe, expect, test } from 'vitest';
import { roomOf, STEP } from './voters.ts';

describe('a ballot', () => {
  test('is not needed by a lone player, whatever their tabs and however many watch', async () => {
    const { world } = await roomOf(0);
    const player = await world.join({ token: 'one' });
    await world.join({ token: 'one' });
    const spectator = await world.join({ spectate: true });
    expect(await world.wait(player.propose(STEP))).toEqual({ passed: true });
    expect(player.generation).toBe(4);
    expect(world.clock.now()).toBeLessThan(1000);
    expect(spectator.presence.playerCount).toBe(1);
  });

  test('passes as soon as more than half say yes', async () => {
    const { players, open, vote } = await roomOf(4);
    const ballot = await open(players[0], STEP);
    await vote(players[1], true);
    expect(players[3].ballot).toMatchObject({ title: 'Step 4 generations', yes: 2, no: 0, voters: 4 });
    expect(ballot.outcome).toBeUndefined();
    await vote(players[2], true);
    expect([ballot.outcome, players[3].ballot, players[3].generation]).toEqual([{ passed: true }, null, 4]);
    expect(players[3].chat.at(-1).text).toBe('Player 0: Step 4 generations (passed, 3 to 0)');
  });

  test('fails as soon as it cannot pass, and its proposer then waits 5 seconds', async () => {
    const { world, players, open, vote } = await roomOf(4);
    const ballot = await open(players[0], STEP);
    await vote(players[1], false);
    expect(ballot.outcome).toBeUndefined();
    await vote(players[2], false);
    expect([ballot.outcome, players[0].generation]).toEqual([{ passed: false }, 0]);
    await world.clock.advance(4800);
    expect(await world.refusal(players[0].propose(STEP))).toBe('cooldown');
    await world.clock.advance(200);
    await open(players[0], STEP);
    expect(players[1].ballot).not.toBeNull();
  });

  test.for([
    [[], true],
    [[false], false],
    [[true, false], true],
  ])('is decided after 10 seconds by the votes cast: %j', async ([votes, passed]) => {
    const { world, players, open, vote } = await roomOf(6);
    const ballot = await open(players[0], STEP);
    for (const [index, yes] of votes.entries()) await vote(players[index + 1], yes);
    await world.clock.advance(9700);
    expect(ballot.outcome).toBeUndefined();
    await world.clock.advance(400);
    expect(ballot.outcome).toEqual({ passed });
  });

  test('takes the same proposal as a yes, and refuses another', async () => {
    const { world, players, open } = await roomOf(3);
    const ballot = await open(players[0], STEP);
    expect(await world.refusal(players[1].propose({ kind: 'step', generations: 5 }))).toBe('ballot-open');
    expect(await world.wait(players[1].propose(STEP))).toEqual({ passed: true });
    await world.clock.advance(50);
    expect([ballot.outcome, players[1].generation]).toEqual([{ passed: true }, 4]);
  });

  test('leaves out players who were idle for a minute, until they vote', async () => {
    const { world, players, open, vote } = await roomOf(4);
    await world.clock.advance(61_000);
    await world.wait(players[1].draw([[9, 9]], true));
    await open(players[0], STEP);
    expect(players[0].ballot.voters).toBe(2);
    await vote(players[2], false);
    expect(players[0].ballot).toMatchObject({ yes: 1, no: 1, voters: 3 });
  });

  test('stops counting a voter who leaves', async () => {
    const { world, players, open } = await roomOf(2);
    const ballot = await open(players[0], STEP);
    players[1].leave();
    await world.clock.advance(50);
    expect(ballot.outcome).toEqual({ passed: true });
  });

  test('gives no further vote for a tab or a reconnection', async () => {
    const { world, players, open, vote } = await roomOf(4);
    let tab = await world.join({ token: 'keen' });
    await open(players[0], STEP);
    await vote(await world.join({ token: 'keen' }), true);
    await vote(tab, true);
    tab.leave();
    tab = await world.join({ token: 'keen' });
    await vote(tab, true);
    expect(players[0].ballot).toMatchObject({ yes: 2, voters: 5 });
  });

  test('among many players closes before its proposer is answered, and before the next opens', async () => {
    const { world, players } = await roomOf(20);
    const heard = [];
    players[19].on(
      'ballot',
      (ballot) => heard.at(-1) === (ballot?.id ?? null) || heard.push(ballot?.id ?? null),
    );
    for (const delayMs of [7, 8]) {
      const outcome = players[0].propose({ kind: 'speed', delayMs, generationsPerStep: 1 });
      await world.clock.advance(100);
      await world.wait(Promise.all([outcome, ...players.slice(1, 11).map((player) => player.vote(true))]));
      expect([players[0].ballot, players[0].state.speed.delayMs]).toEqual([null, delayMs]);
    }
    await world.clock.advance(100);
    expect(heard).toEqual([1, null, 2, null]);
  });

  test('is closed to spectators', async () => {
    const { world, players, open } = await roomOf(2);
    const spectator = await world.join({ spectate: true, hostKey: world.hostKey });
    await open(players[0], STEP);
    expect(await world.refusal(spectator.vote(false))).toBe('spectator');
    expect(await world.refusal(spectator.propose(STEP))).toBe('spectator');
    expect(await world.refusal(spectator.draw([[0, 0]]))).toBe('spectator');
    expect(await world.refusal(spectator.deleteRoom())).toBe('spectator');
    expect(await world.refusal(players[1].vote(true))).toBe('accepted');
  });
});

describe('time', () => {
  test('stands still while a pause is voted on, and runs on if it fails', async () => {
    const { world, players, open, vote, agree } = await roomOf(2);
    await agree({ kind: 'run' });
    await open(players[0], { kind: 'pause' });
    const held = players[1].generation;
    await world.clock.advance(3000);
    expect(players[1].generation).toBe(held);
    await vote(players[1], false);
    await world.clock.advance(1000);
    expect(players[1].generation - held).toBeGreaterThanOrEqual(20);
    expect(players[1].generation - held).toBeLessThanOrEqual(22);
  });

  test('is not hurried by a pause that is voted down', async () => {
    const { world, players, open, vote, agree } = await roomOf(2);
    await agree({ kind: 'speed', delayMs: 60_000, generationsPerStep: 1 });
    await agree({ kind: 'run' });
    await open(players[0], { kind: 'pause' });
    await vote(players[1], false);
    await world.clock.advance(59_000);
    expect(players[1].generation).toBe(1);
    await world.clock.advance(1000);
    expect(players[1].generation).toBe(2);
  });

  test('cannot be rewound to a generation that is ahead, whatever else is waiting', async () => {
    const { world, players } = await roomOf(1);
    for (const first of [{ kind: 'speed', delayMs: 5, generationsPerStep: 1 }, STEP]) {
      void players[0].propose(first);
      expect(await world.refusal(players[0].propose({ kind: 'rewind', to: 5 }))).toBe('bad-request');
    }
  });

  test('needs no ballot to run while running, or to pause while paused', async () => {
    const { players, open, agree } = await roomOf(2);
    expect((await open(players[1], { kind: 'pause' })).outcome).toEqual({ passed: true });
    await agree({ kind: 'run' });
    expect((await open(players[1], { kind: 'run' })).outcome).toEqual({ passed: true });
  });

  test('goes back to the generation that was meant when the rewind was proposed', async () => {
    const { world, players, open, vote, agree } = await roomOf(2);
    await agree({ kind: 'run' });
    await world.clock.advance(1000);
    const before = (await world.wait(world.room.summary())).generation;
    await open(players[0], { kind: 'rewind', generations: 10 });
    const target = Number(/generation (\d+)/.exec(players[1].ballot.title)[1]);
    expect([before - 10, before - 9]).toContain(target);
    await world.clock.advance(2000);
    await vote(players[1], true);
    expect([players[0].generation, players[0].running]).toEqual([target, false]);
  });

  test('takes moves that are sent without waiting in their order', async () => {
    const { world, players } = await roomOf(1);
    const back = { kind: 'rewind', generations: 1 };
    const moves = [
      { kind: 'run' },
      { kind: 'pause' },
      { kind: 'rewind', to: 0 },
      STEP,
      STEP,
      back,
      back,
      back,
    ];
    await world.wait(Promise.all(moves.map((move) => players[0].propose(move))));
    expect([players[0].generation, players[0].running]).toEqual([5, false]);
  });
});

describe('a passed step', () => {
  test('may be repeated by its proposer for 30 seconds', async () => {
    const { world, players, open, agree } = await roomOf(2);
    await agree(STEP);
    await world.clock.advance(29_000);
    expect((await open(players[0], STEP)).outcome).toEqual({ passed: true });
    await world.clock.advance(1000);
    expect((await open(players[0], STEP)).outcome).toBeUndefined();
    expect(players[1].generation).toBe(8);
  });

  test('may not be repeated by anyone else', async () => {
    const { players, open, agree } = await roomOf(2);
    await agree(STEP);
    expect((await open(players[1], STEP)).outcome).toBeUndefined();
  });

  test.for(['objects', 'proposes something else'])('needs a ballot again once someone %s', async (act) => {
    const { players, open, vote, agree } = await roomOf(2);
    await agree(STEP);
    expect(players[1].state.repeat.title).toBe('Step 4 generations');
    if (act === 'objects') await vote(players[1], false);
    else {
      await open(players[1], { kind: 'clear' });
      await vote(players[0], false);
    }
    expect(players[1].state.repeat).toBeNull();
    expect((await open(players[0], STEP)).outcome).toBeUndefined();
  });
});

describe('a policy', () => {
  test('of anyone opens no ballot', async () => {
    const { players, open } = await roomOf(3, { settings: { policy: 'anyone' } });
    expect((await open(players[2], STEP)).outcome).toEqual({ passed: true });
  });

  test('of host lets only the holder of the key decide', async () => {
    const { world, open } = await roomOf(2, { settings: { policy: 'host' } });
    const pretender = await world.join({ hostKey: 'a guess' });
    expect(await world.refusal(pretender.propose(STEP))).toBe('forbidden');
    expect(await world.refusal(pretender.configure({ policy: 'anyone' }))).toBe('forbidden');
    expect((await open(await world.join({ hostKey: world.hostKey }), STEP)).outcome).toEqual({
      passed: true,
    });
  });
});
