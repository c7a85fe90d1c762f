import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type { Player, ShelvedPiece } from '@colife/shared/protocol/model.ts';
import { moderates } from '@colife/shared/protocol/permissions.ts';
import { counted } from '@colife/shared/protocol/wording.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { RoomDocument } from '../ledger/room-document.ts';
import type { Session } from './session.ts';

/** The pieces that a room keeps for its players. They belong to no timeline, and a new one never pushes out another. */
export class Shelf {
  private readonly document: RoomDocument<{ version: number; pieces: ShelvedPiece[] }>;

  constructor(
    ledger: Ledger,
    private readonly changed: () => void,
  ) {
    this.document = new RoomDocument(ledger, 'shelf', { version: 0, pieces: [] as ShelvedPiece[] });
  }

  get version(): number {
    return this.document.value.version;
  }

  /** Newest first. */
  get pieces(): ShelvedPiece[] {
    return this.document.value.pieces;
  }

  add(session: Session, by: Player, { name, rle }: Pick<ShelvedPiece, 'name' | 'rle'>): Promise<void> {
    return this.update((pieces) => {
      const own = pieces.filter((piece) => piece.by.id === by.id);
      if (own.some((piece) => piece.name === name && piece.rle === rle)) return pieces;
      if (pieces.length >= LIMITS.shelvedPieces)
        throw new Refusal('full', `The shelf is full: it holds ${LIMITS.shelvedPieces} pieces.`);
      // A share shrinks as the shelf fills, so that the first few people leave places for the rest.
      const share = Math.min(LIMITS.shelvedPerPlayer, (LIMITS.shelvedPieces - pieces.length) / 2);
      if (own.length >= share && !moderates(session))
        throw new Refusal(
          'full',
          `You have ${counted(own.length, 'piece')} on the shelf. Take one off first.`,
        );
      return [{ id: String(this.version + 1), name, rle, by: { id: by.id, name: by.name } }, ...pieces];
    });
  }

  remove(session: Session, id: string): Promise<void> {
    return this.update((pieces) => {
      const piece = pieces.find((each) => each.id === id);
      if (!piece) throw new Refusal('not-found', 'That piece is no longer on the shelf.');
      if (piece.by.id !== session.playerId && !moderates(session))
        throw new Refusal(
          'forbidden',
          "Only the host or a moderator can take another's piece off the shelf.",
        );
      return pieces.filter((each) => each !== piece);
    });
  }

  removeAllBy(playerIds: string[]): Promise<void> {
    return this.update((pieces) => pieces.filter(({ by }) => !playerIds.includes(by.id)));
  }

  private async update(change: (pieces: ShelvedPiece[]) => ShelvedPiece[]): Promise<void> {
    const isChanged = await this.document.update(({ version, pieces }) => {
      const after = change(pieces);
      return after.length === pieces.length ? null : { version: version + 1, pieces: after };
    });
    if (isChanged) this.changed();
  }
}
