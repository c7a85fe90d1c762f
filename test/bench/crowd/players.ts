import { setTimeout as sleep } from 'node:timers/promises';
import { type Cell, chunksOf, encodeChange } from '@colife/client/connection/cell-edits.ts';
import { PointerSender } from '@colife/client/connection/pointer-sender.ts';
import { joinRoom, type RoomConnection } from '@colife/client/index.ts';
import type { View } from '@colife/shared/cells/tile-window.ts';
import { FULL_SIZE, type Point } from '@colife/shared/cells/torus.ts';
import { systemClock } from '@colife/shared/clock.ts';
import type { Reply } from '@colife/shared/protocol/events.ts';
import type { Pointer } from '@colife/shared/protocol/model.ts';
import type { CreatedRoom } from '../../support/colife-process.ts';
import { joinLightly } from './light-client.ts';

const POINTER_MOVES_A_STROKE = 6;
const POINTER_GAP_MS = 66;
const REST_MS = 600;
const OBSERVERS = 4;

/** Where the players draw: left of the gun, and out of the way of its spaceships. */
const EASEL: Point = { x: -160, y: 400 };

interface Stroke {
  x: number;
  y: number;
  alive: boolean;
  sentAt: number;
}

interface Drawer {
  point(pointer: Partial<Pointer>): void;
  draw(cells: Cell[], alive: boolean): Promise<unknown>;
  leave(): void;
}

async function lightDrawer({ id, link }: CreatedRoom, view: View, onDrop: () => void): Promise<Drawer> {
  const socket = await joinLightly(new URL(link).origin, { roomId: id, view, mode: 'auto', spectate: false });
  socket.on('disconnect', onDrop);
  const pointers = new PointerSender(systemClock, (pointer) => socket.emit('point', pointer));
  return {
    point: (pointer) => pointers.update(pointer),
    async draw(cells, alive) {
      const chunks = chunksOf(cells, { size: FULL_SIZE, wrap: true });
      const change = alive ? encodeChange(chunks) : encodeChange(undefined, chunks);
      const reply: Reply = await socket.emitWithAck('edit', { change });
      if ('error' in reply) throw new Error(reply.error.message);
    },
    leave: () => socket.off().disconnect(),
  };
}

/**
 * Players who each draw or erase a block about once a second, with a ghost stroke before it. A few of them
 * are real clients, which note how long the others' edits take to appear.
 */
export class Players {
  readonly latenciesMs: number[] = [];
  edits = 0;
  drops = 0;
  private readonly drawers: Drawer[] = [];
  private readonly awaited = new Map<RoomConnection, Set<Stroke>>();

  static async join(room: CreatedRoom, count: number, view: View): Promise<Players> {
    const players = new Players();
    const { drawers } = players;
    // One observer is on tiles; the other players let the server choose.
    while (drawers.length < OBSERVERS) {
      await players.addObserver(
        await joinRoom(room.link, { mirror: drawers.length === 0 ? false : undefined }),
        view,
      );
    }
    while (drawers.length < count) drawers.push(await lightDrawer(room, view, () => players.drops++));
    return players;
  }

  /** Edits that some observer has yet to see. */
  get unseen(): number {
    return [...this.awaited.values()].reduce((sum, strokes) => sum + strokes.size, 0);
  }

  async drawFor(seconds: number): Promise<void> {
    const until = performance.now() + seconds * 1000;
    await Promise.all(this.drawers.map((drawer, index) => this.draw(drawer, index, until)));
  }

  leave(): void {
    for (const drawer of this.drawers) drawer.leave();
  }

  private async addObserver(room: RoomConnection, view: View): Promise<void> {
    await room.view(view);
    room.on('status', (status) => status === 'offline' && this.drops++);
    room.on('frame', () => this.observe(room));
    this.awaited.set(room, new Set());
    this.drawers.push(room);
  }

  private async draw(drawer: Drawer, index: number, until: number): Promise<void> {
    const [x, y] = [EASEL.x + (index % 10) * 10, EASEL.y + Math.floor(index / 10) * 10];
    const block = [0, 1].flatMap((dx) => [0, 1].map((dy) => [x + dx, y + dy]));
    await sleep((index / this.drawers.length) * 1000);
    for (let alive = true; performance.now() < until; alive = !alive) {
      for (let move = 1; move <= POINTER_MOVES_A_STROKE; move++) {
        drawer.point({ cursor: { x: x + move, y }, ghost: { alive, path: block.slice(0, move).flat() } });
        await sleep(POINTER_GAP_MS);
      }
      const stroke = { x, y, alive, sentAt: performance.now() };
      for (const [observer, strokes] of this.awaited) if (observer !== drawer) strokes.add(stroke);
      await drawer.draw(block, alive);
      this.edits++;
      drawer.point({ ghost: null });
      await sleep(REST_MS);
    }
  }

  private observe(room: RoomConnection): void {
    const strokes = this.awaited.get(room) ?? new Set();
    for (const stroke of strokes) {
      if (room.get(stroke.x, stroke.y) !== stroke.alive) continue;
      this.latenciesMs.push(performance.now() - stroke.sentAt);
      strokes.delete(stroke);
    }
  }
}
