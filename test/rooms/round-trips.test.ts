import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { GLIDER, NEAR_ORIGIN, seen, World } from './world.ts';

describe.for([true, false])('round trips to the engine, with mirror %s', (mirror) => {
  async function alone() {
    // A slice is measured in real time, which a busy machine must not use up.
    const now = vi.spyOn(performance, 'now').mockReturnValue(0);
    onTestFinished(() => now.mockRestore());
    const world = await World.create({ pattern: GLIDER });
    const player = await world.join({ mirror });
    await world.wait(player.view(NEAR_ORIGIN));
    const [thread] = world.threads;
    const { send } = thread;
    /** The calls that a command causes, until well after its answer. */
    const callsFor = async (command) => {
      await world.clock.advance(2000);
      const methods = [];
      thread.send = (call) => methods.push(call.method) && send(call);
      await world.wait(command());
      expect(seen(player)).toEqual(world.plainReplay(player.generation).cells());
      await world.clock.advance(500);
      thread.send = send;
      return methods;
    };
    return { world, player, callsFor };
  }

  test('are two for an edit', async () => {
    const { player, callsFor } = await alone();
    expect(await callsFor(() => player.draw([[9, 9]], true))).toEqual(['prepare', 'applyPrepared']);
    expect(player.get(9, 9)).toBe(true);
  });

  test('bring no frame for a proposer whose proposal was refused', async () => {
    const { world, player } = await alone();
    await world.refusal(player.propose({ kind: 'rule', rule: 'no such rule' }));
    const other = await world.join({ mirror: !mirror });
    const [thread] = world.threads;
    const { send } = thread;
    const asked = [];
    thread.send = (call) => {
      if (call.method === 'advance') asked.push(call.parameters.at(-1).requests.length);
      return send(call);
    };
    await world.clock.advance(61_000);
    await world.wait(other.propose({ kind: 'step', generations: 1 }));
    expect(asked).toEqual([1]);
  });

  test('are one for a short step', async () => {
    const { player, callsFor } = await alone();
    expect(await callsFor(() => player.propose({ kind: 'step', generations: 3 }))).toEqual(['advance']);
    expect(player.generation).toBe(3);
  });
});
