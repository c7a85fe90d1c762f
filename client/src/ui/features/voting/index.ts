import type { Command } from '../../board/command.ts';

export const VOTE = {
  yes: {
    label: 'Vote yes',
    keys: ['Shift+Y'],
    needs: 'playing',
    run: (_model, room) => room?.connection.vote(true, room.ballot.value?.id ?? null),
  },
  no: {
    label: 'Vote no, or ask for a vote',
    keys: ['Shift+N'],
    needs: 'playing',
    run: (_model, room) => room?.connection.vote(false, room.ballot.value?.id ?? null),
  },
} satisfies Record<string, Command>;
