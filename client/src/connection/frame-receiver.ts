import type { View } from '@colife/shared/cells/tile-window.ts';
import { Alarm, type Clock } from '@colife/shared/clock.ts';
import type { Events } from '@colife/shared/protocol/events.ts';
import {
  ACK_DELAY_MS,
  ACK_WEIGHT,
  decodeFrame,
  frameBytes,
  frameWeight,
} from '@colife/shared/protocol/frame.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import type { MirrorPort, MirrorReport, OpenMirror } from './mirror-port.ts';
import { applyTileFrame, blankPicture } from './tile-picture.ts';

export interface FrameListener {
  picture(picture: Picture): void;
  acknowledge(frames: number): void;
  /** Asks for a frame that stands alone, and settles when it has come or cannot. */
  resync(): Promise<unknown>;
  /** Asks for tiles instead of a mirror, and settles likewise. */
  mirrorFailed(reason: 'slow' | 'broken'): Promise<unknown>;
}

/** Turns frames of either kind into pictures, and keeps the server told how far it has got. */
export class FrameReceiver {
  picture: Picture = blankPicture();
  mirroring = false;

  /** The state number of the last frame taken. It is 0 while only a frame that stands alone will do. */
  stateNumber = 0;

  private view: View | null = null;
  private frames = 0;
  private unacknowledgedWeight = 0;
  private readonly ackAlarm: Alarm;

  private mirror: MirrorPort | null = null;
  private universeId = 0;
  private lastSettleId = 0;
  private readonly settling = new Map<number, () => void>();
  private recovery: Promise<unknown> | null = null;

  constructor(
    clock: Clock,
    private readonly openMirror: OpenMirror,
    private readonly listener: FrameListener,
  ) {
    this.ackAlarm = new Alarm(clock, () => this.acknowledge());
  }

  /** A new connection counts its frames from the start. The old picture stays until a new one comes. */
  reconnected(): void {
    this.stateNumber = 0;
    this.frames = 0;
    this.unacknowledgedWeight = 0;
    this.ackAlarm.clear();
  }

  watch(view: View): void {
    this.view = view;
    this.mirror?.post({ kind: 'view', view });
  }

  receive(payload: Events['frame']): void {
    const bytes = frameBytes(payload);
    this.frames++;
    this.unacknowledgedWeight += frameWeight(bytes);
    if (this.unacknowledgedWeight >= ACK_WEIGHT) this.acknowledge();
    else if (!this.ackAlarm.isSet) this.ackAlarm.set(ACK_DELAY_MS);

    const frame = decodeFrame(bytes);
    const isMirror = frame.kind === 'mirror';
    if (frame.base !== 0 && (frame.base !== this.stateNumber || isMirror !== this.mirroring)) {
      this.resync();
      return;
    }
    const wasMirroring = this.mirroring;
    this.stateNumber = frame.stateNumber;
    this.mirroring = isMirror;
    if (frame.base === 0) this.universeId++;
    if (frame.kind === 'mirror')
      this.startedMirror().post({ kind: 'frame', frame, universeId: this.universeId });
    else {
      this.show(applyTileFrame(frame, this.picture));
      if (wasMirroring) this.mirror?.post({ kind: 'stop' });
    }
  }

  /** Resolves when the picture shows all that has been received. With `hurry`, it is not played but skipped to. */
  async settled(hurry: boolean): Promise<void> {
    do {
      await this.recovery;
      const { mirror } = this;
      if (!mirror || !this.mirroring) return;
      await new Promise<void>((resolve) => {
        this.settling.set(++this.lastSettleId, resolve);
        mirror.post({ kind: 'settle', id: this.lastSettleId, hurry });
      });
    } while (this.recovery);
  }

  close(): void {
    this.ackAlarm.clear();
    this.closeMirror();
  }

  private startedMirror(): MirrorPort {
    if (this.mirror) return this.mirror;
    this.mirror = this.openMirror((report) => this.hear(report));
    if (this.view) this.mirror.post({ kind: 'view', view: this.view });
    return this.mirror;
  }

  private closeMirror(): void {
    this.universeId++;
    this.mirror?.close();
    this.mirror = null;
    for (const resolve of this.settling.values()) resolve();
    this.settling.clear();
  }

  private hear(report: MirrorReport): void {
    switch (report.kind) {
      case 'picture':
        if (report.universeId === this.universeId) this.show(report.picture);
        break;
      case 'drift':
        if (report.universeId === this.universeId) this.resync();
        break;
      case 'settled':
        this.settling.get(report.id)?.();
        this.settling.delete(report.id);
        break;
      case 'slow':
        void this.listener.mirrorFailed('slow');
        break;
      case 'broken':
        this.stateNumber = 0;
        this.recover(this.listener.mirrorFailed('broken'));
        this.closeMirror();
    }
  }

  private resync(): void {
    if (this.stateNumber === 0 && this.recovery) return;
    this.stateNumber = 0;
    this.recover(this.listener.resync());
  }

  private recover(request: Promise<unknown>): void {
    const recovery = request.finally(() => {
      if (this.recovery === recovery) this.recovery = null;
    });
    this.recovery = recovery;
  }

  private show(picture: Picture): void {
    this.picture = picture;
    this.listener.picture(picture);
  }

  private acknowledge(): void {
    this.unacknowledgedWeight = 0;
    this.ackAlarm.clear();
    this.listener.acknowledge(this.frames);
  }
}
