import { Cells } from '@colife/shared/cells/cells.ts';
import { World } from './world.ts';

export const EVERYWHERE = { x: 0, y: 0, width: 2 ** 32, height: 2 ** 32 };

export const row = (length, x = 0, y = 0) => Array.from({ length }, (_, index) => [x + index, y]);
export const block = (x, y) => [...row(2, x, y), ...row(2, x, y + 1)];
export const cellsOf = (list) => Cells.fromCells(list);

/** A room where proposals pass at once, with its host and these players, whose tokens are their names. */
export async function hostedRoom(names, { settings = {}, ...options } = {}) {
  const world = await World.create({ settings: { policy: 'anyone', ...settings }, ...options });
  const host = await world.join({ name: 'Host', token: 'Host', hostKey: world.hostKey });
  const join = (name, more = {}) => world.join({ name, token: name, ...more });
  const players = [];
  for (const name of names) players.push(await join(name));
  /** Waits for the call, and for its news to reach everyone. */
  const done = async (call) => {
    const value = await world.wait(call);
    await world.clock.advance(20);
    return value;
  };
  /** Each call's refusal code by its name, one call after another. */
  const codes = async (calls) => {
    const found = {};
    for (const [name, call] of Object.entries(calls)) found[name] = await world.refusal(call());
    return found;
  };
  const restart = async () => {
    await world.reopen();
    await world.clock.advance(1000);
  };
  return { world, host, players, join, done, codes, restart };
}

export const each = (calls, code) => Object.fromEntries(Object.keys(calls).map((name) => [name, code]));
