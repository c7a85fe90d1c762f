// Making a room that has a game.
import type { Game } from '@colife/shared/protocol/game.ts';
import { DEFAULT_GAME } from '@colife/shared/protocol/game-limits.ts';
import { type CreatedRoom, enterAsHost, postJson } from '../../common/api.ts';
import { write } from '../../common/browser-store.ts';

/** The browser's note of a room whose match begins as soon as its maker arrives. */
export const STARTS_AT_ONCE = 'starts-at-once';

export async function openDuel(against: 'computer' | 'friends'): Promise<unknown> {
  const name = against === 'computer' ? 'Against the computer' : 'A duel';
  // Alone, a longer clock keeps nobody waiting, and leaves time to find out how it goes.
  const game = against === 'computer' ? { ...DEFAULT_GAME, seconds: 90 } : DEFAULT_GAME;
  const room = await postJson<CreatedRoom>('/api/rooms', { name, game });
  if (against === 'computer') write(STARTS_AT_ONCE, room.id);
  return enterAsHost(room);
}

/** Only its host starts a round. */
export async function openClass(room: { name?: string; brief: string; game: Game }): Promise<unknown> {
  return enterAsHost(await postJson('/api/rooms', { ...room, policy: 'host' }));
}
