import type { Role } from '@colife/shared/protocol/people.ts';

export const ROLE_NAMES: Record<Role, string> = {
  moderator: 'Moderator',
  builder: 'Builder',
  guest: 'Guest',
  muted: 'Muted',
};
