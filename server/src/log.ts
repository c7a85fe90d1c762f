import { createHash } from 'node:crypto';

/** The part of pino's logger that rooms and workers use. */
export interface Log {
  info(fields: object, message: string): void;
  warn(fields: object, message: string): void;
  error(fields: object, message: string): void;
}

/** What logs call a room, since its id admits players. */
export function roomLabel(id: string): string {
  return createHash('sha256').update(id).digest('hex').slice(0, 8);
}
