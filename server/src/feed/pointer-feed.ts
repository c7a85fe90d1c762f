import { type Box, boxesOverlap, type Size } from '@colife/shared/cells/torus.ts';
import { groupBy } from '@colife/shared/group-by.ts';
import type { PlayerPointer, Pointer } from '@colife/shared/protocol/model.ts';
import type { Audience } from './audience.ts';
import { Pacer } from './pacer.ts';
import type { Viewer } from './viewer.ts';

const GAP_MS = 67;
const GAP_MS_A_VIEWER = 2;
const MOST_POINTERS = 64;
/** Among more spectators than this, each gets only the pointer of the player it follows. */
const CROWD = 100;

interface Entry {
  pointer: PlayerPointer;
  viewer: Viewer;
  /** Where its cursor, selection, ghost and piece are. */
  boxes: Box[];
  /** Differs after every change, to any pointer. */
  stamp: number;
}

const NO_POINTER: Pointer = { cursor: null, selection: null, ghost: null };

/** Sends players' cursors, selections and ghost strokes, in batches, to the viewers that can see them. */
export class PointerFeed {
  private readonly entries = new Map<string, Entry>();
  private readonly shown = new WeakMap<Viewer, string>();
  private readonly pacer: Pacer;
  private stamp = 0;
  private recipients = 0;

  constructor(
    private readonly audience: Audience,
    private readonly size: () => Size,
  ) {
    this.pacer = new Pacer(audience.clock, () => this.flush());
  }

  /** Without `pointer`, only the player's view has moved. */
  update(playerId: string, viewer: Viewer, pointer?: Pointer): void {
    const last = this.entries.get(playerId);
    const boxes = pointer ? boxesOf(pointer) : (last?.boxes ?? []);
    const shown = { ...(pointer ?? last?.pointer ?? NO_POINTER), playerId };
    this.entries.set(playerId, { pointer: shown, viewer, boxes, stamp: ++this.stamp });
    this.refresh();
  }

  /** Takes away the stroke and the piece that a player shows. */
  emptyHands(playerId: string): void {
    const entry = this.entries.get(playerId);
    if (entry) this.update(playerId, entry.viewer, emptyHanded(entry.pointer));
  }

  remove(playerId: string, viewer: Viewer): void {
    if (this.entries.get(playerId)?.viewer !== viewer) return;
    this.entries.delete(playerId);
    this.refresh();
  }

  /** Called when it may have changed who sees which pointer. */
  refresh(): void {
    this.pacer.request(Math.max(GAP_MS, this.recipients * GAP_MS_A_VIEWER));
  }

  stop(): void {
    this.pacer.stop();
  }

  private async flush(): Promise<void> {
    const { players, spectators } = this.audience;
    const crowded = spectators.size > CROWD;
    const listeners = [...spectators].filter(
      (viewer) => !crowded || viewer.following || this.shown.get(viewer),
    );
    const recipients = [...players, ...listeners];
    this.recipients = recipients.length;
    const news = recipients.flatMap((viewer) => {
      if (viewer.hidden || viewer.stalled) return [];
      const entries = this.visibleTo(viewer, crowded && viewer.spectator);
      const signature = stamps(
        entries.filter((entry) => entry.viewer !== viewer),
        viewer,
      );
      if (signature === (this.shown.get(viewer) ?? '')) return [];
      this.shown.set(viewer, signature);
      return [{ viewer, entries }];
    });
    // A viewer's own pointer stays in its list, so that all who look at one place share one message.
    for (const group of groupBy(news, ({ viewer, entries }) => stamps(entries, viewer))) {
      const [{ viewer, entries }] = group;
      const pointers = entries.map((entry) => describe(entry, viewer));
      const viewers = group.map((member) => member.viewer);
      await this.audience.send(viewers, 'pointers', pointers);
    }
  }

  private visibleTo({ view, following }: Viewer, followedOnly: boolean): Entry[] {
    const followed = following === null ? undefined : this.entries.get(following);
    const visible = followed ? [followed] : [];
    if (!view || followedOnly) return visible;
    const size = this.size();
    for (const entry of this.entries.values()) {
      if (visible.length === MOST_POINTERS) break;
      if (entry !== followed && entry.boxes.some((box) => boxesOverlap(view, box, size))) visible.push(entry);
    }
    return visible;
  }
}

export function emptyHanded({ cursor, selection }: Pointer): Pointer {
  return { cursor, selection, ghost: null };
}

function stamps(entries: Entry[], { following }: Viewer): string {
  return entries.map(({ stamp, pointer }) => (pointer.playerId === following ? -stamp : stamp)).join();
}

function describe({ pointer, viewer: { view } }: Entry, { following }: Viewer): PlayerPointer {
  if (pointer.playerId !== following || !view) return pointer;
  return { ...pointer, view: { x: view.x, y: view.y, width: view.width, height: view.height } };
}

function boxesOf({ cursor, selection, ghost, piece }: Pointer): Box[] {
  const path = ghost && ghost.path.length >= 2 ? boxOfPath(ghost.path) : null;
  return [cursor && { ...cursor, width: 1, height: 1 }, selection, path, piece?.box ?? null].filter(
    (box) => box !== null,
  );
}

function boxOfPath(path: number[]): Box {
  const [xs, ys] = [0, 1].map((axis) => path.filter((_, index) => index % 2 === axis));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x + 1, height: Math.max(...ys) - y + 1 };
}
