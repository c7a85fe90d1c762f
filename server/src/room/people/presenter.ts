import type { Clock } from '@colife/shared/clock.ts';
import type { Presentation } from '@colife/shared/protocol/people.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { Pacer } from '../../feed/pacer.ts';
import { randomKey } from '../keys.ts';
import type { Session } from './session.ts';

/** Followers glide from one view to the next, so a few a second look smooth. */
const VIEW_GAP_MS = 200;

/** The one connection whose view is offered to everyone. */
export class Presenter {
  private presenting: { id: string; session: Session } | null = null;
  private readonly pacer: Pacer;

  constructor(
    clock: Clock,
    private readonly nameOf: (playerId: string) => string,
    private readonly announce: () => void,
  ) {
    this.pacer = new Pacer(clock, async () => announce());
  }

  get current(): Presentation | null {
    const view = this.presenting?.session.viewer.view;
    if (!this.presenting || !view) return null;
    const { playerId } = this.presenting.session;
    const { x, y, width, height } = view;
    return { id: this.presenting.id, playerId, name: this.nameOf(playerId), view: { x, y, width, height } };
  }

  start(session: Session): void {
    if (!session.viewer.view) throw new Refusal('bad-request', 'Choose a view before you present it.');
    this.presenting = { id: randomKey(4), session };
    this.announce();
  }

  end(): void {
    if (!this.presenting) return;
    this.presenting = null;
    this.announce();
  }

  endIf(concerns: (session: Session) => boolean): void {
    if (this.presenting && concerns(this.presenting.session)) this.end();
  }

  viewChanged(session: Session): void {
    if (session === this.presenting?.session) this.pacer.request(VIEW_GAP_MS);
  }

  stop(): void {
    this.pacer.stop();
  }
}
