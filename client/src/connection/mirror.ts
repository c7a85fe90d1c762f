import type { Algorithm } from '@colife/shared/algorithms/algorithm.ts';
import { ChunkUniverse } from '@colife/shared/algorithms/chunks/universe.ts';
import { decodeEdit } from '@colife/shared/cells/edit.ts';
import type { View } from '@colife/shared/cells/tile-window.ts';
import { Alarm, type Clock } from '@colife/shared/clock.ts';
import type { MirrorFrame } from '@colife/shared/protocol/frame.ts';
import type { MirrorInput, MirrorReport } from './mirror-port.ts';
import { pictureOf } from './universe-picture.ts';

const SHORTEST_PICTURE_MS = 15;
/** A device is slow when computing takes this share of its time, over this long. */
const SLOW_SHARE = 0.6;
const SLOW_WINDOW_MS = 2000;
/** A mirror that drifts this often within this time will go on drifting, and each time costs a universe. */
const MOST_DRIFTS = 3;
const DRIFT_WINDOW_MS = 60_000;

/** Something to do on reaching a generation: apply an edit, or compare with the end of a frame. */
type Waypoint = { generation: number; edit: Uint8Array } | MirrorFrame;

interface Playback {
  from: number;
  startedAt: number;
  pictures: number;
  pictureMs: number;
}

/** Computes the room's generations here, and plays those between two frames evenly over time. */
export class Mirror {
  private universe: Algorithm | null = null;
  private view: View | null = null;
  private universeId = 0;
  private waypoints: Waypoint[] = [];
  /** The last frame that came, and the last one whose end has been reached. */
  private latest: MirrorFrame | null = null;
  private reached: MirrorFrame | null = null;
  private playback: Playback = { from: 0, startedAt: 0, pictures: 1, pictureMs: 0 };
  private readonly alarm: Alarm;
  private driftTimes: number[] = [];
  private busyMs = 0;
  private windowStart: number;

  constructor(
    private readonly clock: Clock,
    private readonly report: (report: MirrorReport) => void,
  ) {
    this.alarm = new Alarm(clock, () => this.timed(() => this.play(false)));
    this.windowStart = clock.now();
  }

  handle(input: MirrorInput): void {
    this.timed(() => {
      if (input.kind === 'frame') this.receive(input.frame, input.universeId);
      else if (input.kind === 'stop') this.discard();
      else if (input.kind === 'view') {
        this.view = input.view;
        this.show();
      } else if (input.hurry) this.play(true);
    });
    if (input.kind === 'settle') this.report({ kind: 'settled', id: input.id });
  }

  private receive(frame: MirrorFrame, universeId: number): void {
    this.universeId = universeId;
    if (frame.base === 0) {
      this.discard();
      this.universe = ChunkUniverse.from(frame.state);
    }
    if (!this.universe || (frame.base !== 0 && !this.latest)) return;
    const from = this.universe.generation;
    const pictures = Math.max(1, Math.ceil((frame.generation - from) / frame.stride));
    this.latest = frame;
    this.waypoints = [...this.waypoints, ...frame.edits, frame];
    this.playback = { from, startedAt: this.clock.now(), pictures, pictureMs: frame.playMs / pictures };
    this.play(false);
  }

  /** Plays the generations that have come. The first shows at once, so a slow room is no later here than on tiles. */
  private play(hurry: boolean): void {
    const { universe, latest } = this;
    if (!universe || !latest || this.waypoints.length === 0) return;
    const { from, startedAt, pictures, pictureMs } = this.playback;
    const elapsed = this.clock.now() - startedAt;
    const due = hurry || pictureMs === 0 ? pictures : Math.floor(elapsed / pictureMs) + 1;
    this.advance(universe, Math.min(latest.generation, from + due * latest.stride));
    if (due < pictures) this.alarm.set(Math.max(SHORTEST_PICTURE_MS, due * pictureMs - elapsed));
    else this.alarm.clear();
    this.show();
  }

  private advance(universe: Algorithm, generation: number): void {
    const reach = (target: number): void => {
      if (target > universe.generation) universe.advance(target - universe.generation);
    };
    const later = this.waypoints.findIndex((waypoint) => waypoint.generation > generation);
    for (const waypoint of this.waypoints.splice(0, later < 0 ? this.waypoints.length : later)) {
      reach(waypoint.generation);
      if ('edit' in waypoint) {
        universe.apply(decodeEdit(waypoint.edit));
        this.reached &&= { ...this.reached, verdict: null };
      } else if (waypoint.checksum === universe.checksum && waypoint.population === universe.population)
        this.reached = waypoint;
      else throw new Error('The mirror differs from the server.');
    }
    reach(generation);
  }

  private show(): void {
    const { universe, reached, view, universeId } = this;
    if (!universe || !reached) return;
    const running = reached.running || universe.generation > reached.generation;
    const picture = pictureOf(universe, view, { running, verdict: reached.verdict });
    this.report({ kind: 'picture', picture, universeId });
  }

  private discard(): void {
    this.universe?.dispose();
    this.universe = null;
    this.waypoints = [];
    this.alarm.clear();
  }

  /** A fresh universe from the server cures a drift, but not a device that could not build the last one. */
  private fail(): void {
    const now = this.clock.now();
    this.waypoints = [];
    this.latest = this.reached = null;
    this.driftTimes = [...this.driftTimes.filter((time) => now - time < DRIFT_WINDOW_MS), now];
    const isBroken = !this.universe || this.driftTimes.length >= MOST_DRIFTS;
    this.report(isBroken ? { kind: 'broken' } : { kind: 'drift', universeId: this.universeId });
  }

  private timed(work: () => void): void {
    const started = this.clock.now();
    try {
      work();
    } catch {
      this.fail();
    }
    const now = this.clock.now();
    this.busyMs += now - started;
    if (now - this.windowStart < SLOW_WINDOW_MS) return;
    if (this.busyMs > (now - this.windowStart) * SLOW_SHARE) this.report({ kind: 'slow' });
    this.busyMs = 0;
    this.windowStart = now;
  }
}
