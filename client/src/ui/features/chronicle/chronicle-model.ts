import type { ChronicleEntry } from '@colife/shared/protocol/chronicle.ts';
import { effect, signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { type RoomViewModel, useRoom } from '../../board/room-view-model.ts';
import { read, write } from '../../common/browser-store.ts';
import { seenKeyOf } from './seen-key.ts';

/** A cache may hold the broadcast's chronicle for about this long. */
const LEAST_REST_MS = { socket: 1000, broadcast: 10_000 };

/** A room's chronicle as this page has fetched it, and what of it this browser had seen at its last visit. */
export class ChronicleModel {
  readonly entries = signal<ChronicleEntry[] | null>(null);
  /** What happened between the last visit and this one, newest first. */
  readonly missed = signal<ChronicleEntry[]>([]);
  readonly isArriving = signal(true);
  /** The time of the latest entry at the last visit. */
  private readonly seenUntil: number;
  private fetchedAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly room: RoomViewModel) {
    this.seenUntil = Number(read(seenKeyOf(room)));
  }

  /** Whether the timeline on screen has or had this moment. */
  isOfThisRun({ timeline, generation, replaced }: ChronicleEntry): boolean {
    const state = this.room.state.value;
    return timeline === state.timeline && generation >= state.start && !replaced;
  }

  /** Fetches the chronicle whenever it has grown: at once if it is `onScreen`, else as often as the graph. */
  keepFresh(onScreen: boolean): () => void {
    const { state, status, boardModel, onBroadcast, pulse } = this.room;
    let version = pulse.peek().historyVersion;
    return effect(() => {
      const entries = this.entries.value;
      boardModel.marks.value = entries?.filter((entry) => this.isOfThisRun(entry)) ?? [];
      // An edit after a rewind replaces entries, and adds none.
      const isEdited = onScreen && pulse.value.historyVersion !== version;
      if (
        status.value !== 'online' ||
        (entries && !isEdited && (entries[0]?.time ?? 0) >= state.value.chronicledAt)
      )
        return;
      const least = LEAST_REST_MS[onBroadcast.value ? 'broadcast' : 'socket'];
      const restMs = onScreen ? least : boardModel.board.graphIntervalMs;
      const fetch = (): void => {
        version = pulse.peek().historyVersion;
        void this.fetch();
      };
      const timer = setTimeout(fetch, Math.max(0, this.fetchedAt + restMs - performance.now()));
      return () => clearTimeout(timer);
    });
  }

  /** If it fails, the next change of the room tries again. */
  private async fetch(): Promise<void> {
    this.fetchedAt = performance.now();
    const entries = await this.room.connection.chronicle().catch(() => null);
    if (!entries) return;
    if (!this.entries.peek())
      this.missed.value = entries.filter(
        ({ time }) => time > this.seenUntil && time <= this.room.chronicledOnArrival,
      );
    this.entries.value = entries;
    write(seenKeyOf(this.room), String(entries[0]?.time ?? 0));
  }
}

const models = new WeakMap<RoomViewModel, ChronicleModel>();

export function useChronicle(onScreen: boolean): ChronicleModel {
  const room = useRoom();
  const model = models.get(room) ?? new ChronicleModel(room);
  models.set(room, model);
  useEffect(() => model.keepFresh(onScreen), [model]);
  return model;
}
