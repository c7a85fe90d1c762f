import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';

/** Lower case with no look-alikes, so that a link survives being read out or typed. */
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';

/** As a regular expression. */
export const KEY_CHARACTER: string = `[${ALPHABET}]`;
export const KEY_LENGTH = 24;
export const HOST_KEY_LENGTH = 32;
/** A host key begins so. It is stored only as a hash, which would not give away one that is cut short. */
export const HOST_KEY_MARK = 'h0st';

/** 5 bits a character: the default has 120. */
export function randomKey(length: number = KEY_LENGTH): string {
  return Array.from(randomBytes(length), (byte) => ALPHABET[byte % ALPHABET.length]).join('');
}

export function randomHostKey(): string {
  return HOST_KEY_MARK + randomKey(HOST_KEY_LENGTH - HOST_KEY_MARK.length);
}

/** Keys are random and long, so a fast hash is enough. */
export function hashKey(key: string): string {
  return createHash('sha256').update(key).digest('hex');
}

export function keyMatches(key: string, hash: string): boolean {
  return timingSafeEqual(Buffer.from(hashKey(key)), Buffer.from(hash));
}

/** Others see this id. It gives away neither the token nor who the player is in another room. */
export function playerIdOf(roomId: string, token: string): string {
  return hashKey(`${roomId} ${token}`).slice(0, 16);
}

/** What a room keeps of an address. It does not tell that two rooms had the same visitor. */
export function addressIn(roomId: string, address: string): string {
  return hashKey(`${roomId} from ${address}`).slice(0, 16);
}
