import type { Player } from '@colife/shared/protocol/model.ts';
import type { JSX } from 'preact';
import { playerColour } from '../../view/palette.ts';

export function Avatar({ player }: { player: Pick<Player, 'name' | 'colour'> }): JSX.Element {
  const { fill, ink } = playerColour(player.colour);
  const initials = player.name.split(/\s+/, 2).map((word) => [...word][0]);
  return (
    <span
      class="avatar"
      style={{ background: fill, color: ink }}
      data-initials={initials.join('').toUpperCase()}
      aria-hidden="true"
    />
  );
}
