// The pieces that this browser keeps for every room and for /solo, in IndexedDB. Their form must stay readable.
import { Refusal } from '@colife/shared/refusal.ts';
import { type Signal, signal } from '@preact/signals';
import { get, update } from 'idb-keyval';
import { askToKeepStorage } from '../common/browser-store.ts';

const MOST_RECENT = 8;

export interface NamedPiece {
  name: string;
  /** With its rule, states and labels. */
  rle: string;
}

/** One list of pieces, newest first, which is the same in every tab. */
class PieceList {
  /** Null while it has not been read, and `blocked` if it cannot be. */
  readonly pieces: Signal<NamedPiece[] | 'blocked' | null> = signal(null);
  private readonly otherTabs: BroadcastChannel;

  constructor(private readonly key: string) {
    this.otherTabs = new BroadcastChannel(key);
    this.otherTabs.onmessage = () => this.read();
  }

  async read(): Promise<void> {
    try {
      this.pieces.value = (await get<NamedPiece[]>(this.key)) ?? [];
    } catch {
      this.pieces.value = 'blocked';
    }
  }

  /** It starts from what is stored, so two tabs cannot undo each other. A refusal leaves the list as it was. */
  async change(change: (pieces: NamedPiece[]) => NamedPiece[]): Promise<void> {
    try {
      await update<NamedPiece[]>(this.key, (pieces = []) => change(pieces));
    } catch {
      throw new Refusal('full', 'This browser did not store that: its storage is full or blocked.');
    }
    this.otherTabs.postMessage(null);
    await this.read();
  }
}

export const OWN_PIECES: PieceList = new PieceList('pieces/own');
export const RECENT_PASTES: PieceList = new PieceList('pieces/recent');

/** No piece takes the place of another with the same name. */
export async function keepPieces(added: NamedPiece[]): Promise<void> {
  await OWN_PIECES.change((pieces) => [
    ...added,
    ...pieces.filter((piece) => !added.some((each) => isSame(each, piece))),
  ]);
  askToKeepStorage();
}

export function dropPiece(dropped: NamedPiece): Promise<void> {
  return OWN_PIECES.change((pieces) => pieces.filter((piece) => !isSame(piece, dropped)));
}

export function notePaste(pasted: NamedPiece): Promise<void> {
  return RECENT_PASTES.change((pieces) =>
    [pasted, ...pieces.filter(({ rle }) => rle !== pasted.rle)].slice(0, MOST_RECENT),
  );
}

function isSame(a: NamedPiece, b: NamedPiece): boolean {
  return a.name === b.name && a.rle === b.rle;
}
