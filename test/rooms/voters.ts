import { expect } from 'vitest';
import { GLIDER, World } from './world.ts';

export const STEP = { kind: 'step', generations: 4 };

export async function roomOf(count, options = {}) {
  const world = await World.create({ pattern: GLIDER, ...options });
  const players = [];
  while (players.length < count) players.push(await world.join({ name: `Player ${players.length}` }));
  /** Starts a proposal, and lets its ballot reach everyone. */
  const open = async (player, proposal) => {
    const ballot = { outcome: undefined };
    const settle = (outcome) => Object.assign(ballot, { outcome });
    player.propose(proposal).then(settle, settle);
    await world.clock.advance(50);
    return ballot;
  };
  const vote = async (player, yes) => {
    await world.wait(player.vote(yes));
    await world.clock.advance(50);
  };
  const agree = async (proposal) => {
    const ballot = await open(players[0], proposal);
    for (const player of players.slice(1)) if (!ballot.outcome) await vote(player, true);
    expect(ballot.outcome).toEqual({ passed: true });
  };
  return { world, players, open, vote, agree };
}
